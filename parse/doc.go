// Package parse turns files into values: a memory store, or a snapshot of a conversation.
// It is the first stage, and the only one that opens a store's files.
//
// Start with [Read]. It returns a [Store], which has the index file (usually MEMORY.md) and each [Topic], with
// their frontmatter, headings and references. [Store.Measure] says how much of the index an agent loads.
// [ReadSnapshot] reads the other kind of input, a snapshot that DeltaMind wrote.
//
// Nothing here writes a file. To propose a change, make an [Edit] with [File.Replace].
// [Store.Patched] then shows the store as it would be afterwards.
//
// Credentials are masked while a file is read, so the text that later stages get cannot show one.
// [Store.Contents] is the one exception, because it gives the exact bytes that an edit leads to.
//
// Every path has forward slashes and starts at the project's root, which is the root of
// the [io/fs.FS] that Read is given.
package parse
