// Package index builds dispatch tables. A dispatch table, stored as index.json, lists the topics of a memory store
// with their keywords and sizes, so that an agent can load only the topics that a task needs.
//
// The format is the LoadoutIndex of the npm package @mcptoolshop/ai-loadout. That package, which reads the table and
// matches tasks against it, is called the kernel here.
//
// Start with [Build], which makes the [Table] of a store from [parse.Read]. [Measure] sums up what a store costs in
// tokens, and [Session] makes a table from a session snapshot. [ReadTable] and [Compare] tell whether a stored table
// is out of date.
package index
