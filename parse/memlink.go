package parse

import (
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/filetree"
	"github.com/claude-memories/claude-memories/internal/markdown"
)

// memLinkPrefix starts a link in Serena's stores, as in `mem:ops/deploy`.
const memLinkPrefix = "mem:"

// serenaGuide is a note that Serena puts in each store. It explains links, with examples that lead nowhere.
const serenaGuide = "memory_maintenance.md"

func (r *reader) isMemLink(code string) bool {
	return r.Layout.MemLinks && strings.HasPrefix(code, memLinkPrefix)
}

// resolveMemLink follows a name, which is a path from the store's folder wherever the link stands.
func (r *reader) resolveMemLink(file *File, link markdown.Pointer, name string) (resolved, bool) {
	place := path.Join(r.Folder, name)
	if !markdown.HasExtension(place) {
		place += extension
	}
	if name == "" || strings.HasSuffix(name, "/") || filetree.LeavesProject(place) || !r.InFolder(place) {
		return resolved{}, false
	}
	target := resolved{Reference: Reference{Form: MemLink, Status: Found}, node: r.tree.Find(place)}
	switch {
	case !target.node.IsMissing():
		return target, true
	case strings.HasPrefix(name, "global/"): // Serena keeps these in the user's home folder
		return resolved{Reference: Reference{Form: MemLink, Status: Outside}}, true
	default:
		target.Status = Missing
		isExample := hasPlaceholder(name) || followsForExample(file, link) || path.Base(file.Path) == serenaGuide
		return target, !isExample
	}
}

// followsForExample reports whether the words just before a pointer call it an example.
func followsForExample(file *File, pointer markdown.Pointer) bool {
	const reach = 24
	before := strings.ToLower(file.Text[max(pointer.Line.Start, pointer.Span.Start-reach):pointer.Span.Start])
	before = strings.TrimRight(before, " ,:(")
	leadIns := []string{"e.g.", "for example", "such as"}
	return slices.ContainsFunc(leadIns, func(leadIn string) bool { return strings.HasSuffix(before, leadIn) })
}
