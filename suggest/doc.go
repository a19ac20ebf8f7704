// Package suggest proposes changes to a memory store. It opens no file and writes none: each change comes back as
// [parse.Edit] values, for a person to review and apply.
//
// Start with [FromNote], which takes one thing that a person or an agent wants remembered. [FromSnapshot] takes all
// that DeltaMind has recorded of a conversation, and first decides which of those items belong in memory.
//
// Both compare with the store. An item that the store already says needs nothing. One whose earlier wording is in
// the store updates that file. Any other gets a new file, and an entry in MEMORY.md. A wrong update damages a note,
// while a wrong create only repeats one, so every doubt ends in a create.
//
// [Compact] does a separate job: it shortens a MEMORY.md that is near its load limit.
package suggest
