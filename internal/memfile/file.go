// Package memfile writes memory files, and their entries in MEMORY.md.
//
// To add a note to a store, get its folder from [Folder] and its name from a [Namer], create it with
// [Frontmatter] and [NewFile], and list it with an [Index]. Nothing here touches the disk: every change is
// returned as a [parse.Edit].
package memfile

import (
	"path"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/plainyaml"
	"github.com/claude-memories/claude-memories/parse"
)

// Frontmatter returns the block that opens a memory file, with the blank line after it.
func Frontmatter(name, description, memoryType string) string {
	return "---" +
		"\nname: " + plainyaml.Write(name) +
		"\ndescription: " + plainyaml.Write(description) +
		"\ntype: " + plainyaml.Write(memoryType) +
		"\n---\n\n"
}

// EndLine returns text with a final line feed.
func EndLine(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// NewFile returns the edit that creates a file in a store. The text has LF line endings, and the file gets
// CRLF endings if MEMORY.md has them.
func NewFile(store *parse.Store, filePath, text string) parse.Edit {
	// Replace writes a line feed in the way that the file does. It fails only if MEMORY.md cannot be edited.
	lineBreak, err := store.Memory.Replace(parse.Span{}, "\n")
	if err == nil && lineBreak.Text == "\r\n" {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return parse.Edit{Path: filePath, Text: text}
}

// Folder returns the folder in which a store's new topics go.
func Folder(store *parse.Store) string {
	if store.Folder != "" {
		return store.Folder
	}
	home := path.Dir(store.Memory.Path)
	isProjectLevel := home == "." || path.Base(home) == claudecode.ConfigFolder
	if isProjectLevel && len(store.Topics) == 0 {
		return path.Join(home, claudecode.MemoryFolder)
	}
	// The store keeps its topics beside MEMORY.md. If it gained a memory folder, mentions of the
	// files outside that folder would stop counting as references.
	return home
}

// MeasureDraft measures a new text for the store's MEMORY.md without reading the store again.
// The text must start with the same frontmatter as the file.
func MeasureDraft(store *parse.Store, text string, limit parse.Limit) parse.Load {
	draft := parse.Store{
		Memory: &parse.File{Text: text, Frontmatter: store.Memory.Frontmatter},
		Layout: store.Layout,
	}
	return draft.Measure(limit)
}
