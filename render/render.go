// Package render turns values into bytes: memory files, terminal text, JSON,
// SARIF, rdjsonl, GitHub annotations and patches.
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
