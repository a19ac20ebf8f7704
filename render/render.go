// Package render turns the values of the other stages into text: for a terminal, or as JSON, SARIF,
// rdjsonl, GitHub annotations, patches and memory files. It returns strings, and writes nothing itself.
//
// Start with [Terminal] for text that a person reads, and with [JSON] for any value that a program reads. A [Report]
// gives the findings of package validate in each format for review tools, and [Diff] turns edits into a patch.
//
// Except in a patch or a memory file, which must be exact, no output contains a control character from its input.
package render

import "github.com/claude-memories/claude-memories/parse"

// Source is a store, with the way to spell its paths for the reader.
type Source struct {
	Store *parse.Store
	// PathOf turns a path of the store into the one to show. By default they are the same.
	PathOf func(path string) string
}

func (s Source) path(file string) string {
	if s.PathOf == nil {
		return file
	}
	return s.PathOf(file)
}
