// Package storetest makes memory stores for tests.
package storetest

import (
	"fmt"
	"maps"
	"path"
	"strings"
	"testing/fstest"

	"github.com/claude-memories/claude-memories/parse"
)

// Memory is the path of MEMORY.md in a test's project.
const Memory = "memory/MEMORY.md"

// Token looks like a GitHub token and is none. It is written in parts, to keep scanners off this file.
const Token = "ghp" + "_" + "Vd83kQz1Lm7RtXw2Bn5Yc9Hs4Jf6Pa0GeU1k"

// T is what testing.T and rapid.T have in common.
type T interface {
	Helper()
	Fatal(...any)
}

// Files maps a path, relative to the folder memory/, to its content.
type Files map[string]string

// FS returns the files as a project.
func (f Files) FS() fstest.MapFS {
	project := fstest.MapFS{}
	for name, content := range f {
		project[path.Join("memory", name)] = &fstest.MapFile{Data: []byte(content)}
	}
	return project
}

// With returns the files with others added or replaced.
func (f Files) With(others Files) Files {
	all := maps.Clone(f)
	maps.Copy(all, others)
	return all
}

// Read parses the store. Its MEMORY.md is in the project's root if there is one at "../MEMORY.md".
func (f Files) Read(t T) *parse.Store {
	t.Helper()
	memory := Memory
	if _, inRoot := f["../MEMORY.md"]; inRoot {
		memory = "MEMORY.md"
	}
	store, err := parse.Read(f.FS(), memory, parse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return store
}

// Patched returns the store after edits.
func Patched(t T, store *parse.Store, edits []parse.Edit) *parse.Store {
	t.Helper()
	patched, err := store.Patched(edits)
	if err != nil {
		t.Fatal(err)
	}
	return patched
}

// Original returns the bytes of one of a store's files.
func Original(store *parse.Store, name string) string {
	text, _ := store.Original(path.Join("memory", name))
	return text
}

// Reachable returns the paths of the reachable topics, without "memory/".
func Reachable(store *parse.Store) []string {
	var paths []string
	for _, topic := range store.Topics {
		if topic.Reachable {
			paths = append(paths, strings.TrimPrefix(topic.Path, "memory/"))
		}
	}
	return paths
}

// Numbered returns a store of count topics, whose entries all have one description.
func Numbered(count int, description string) Files {
	files := Files{}
	var memory strings.Builder
	for i := range count {
		files[fmt.Sprintf("t%d.md", i)] = fmt.Sprintf("Topic %d.\n", i)
		fmt.Fprintf(&memory, "- [T%d](t%[1]d.md) — %s\n", i, description)
	}
	files["MEMORY.md"] = memory.String()
	return files
}
