package parse

import (
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/markdown"
)

// resolveWikilink follows a wikilink, first as a path and then as a name.
func (r *reader) resolveWikilink(folder, name string) (resolved, bool) {
	if markdown.HasExtension(name) {
		name = name[:len(name)-len(extension)]
	}
	if name == "" {
		return resolved{}, false
	}
	if target := r.locate(Wikilink, folder, name+extension); target.Status == Found {
		if r.isNearby(target.node.Path) || target.node.Path == r.Memory.Path {
			return target, true
		}
	}
	if file, ok := r.names.findWikilink(name); ok {
		return r.found(Wikilink, file), true
	}
	// Double brackets may also hold an image, an array or a character class such as [[:alpha:]].
	isNoteName := strings.ContainsFunc(name, unicode.IsLetter) &&
		!endsInFileName(name) && !hasPlaceholder(name) && name[0] != ':'
	return resolved{Reference: Reference{Form: Wikilink, Status: Missing}}, isNoteName
}

// retryWikilinks looks for the targets of dead wikilinks among the topics outside
// the store's folder. Those topics are known only after every reference has been followed.
func (r *reader) retryWikilinks() {
	var outside []string
	for _, topic := range r.Topics {
		if !r.InFolder(topic.Path) {
			outside = append(outside, topic.Path)
		}
	}
	if len(outside) == 0 {
		return
	}
	names := newNameIndex(outside)
	for _, file := range outside {
		names.addFrontmatterName(r.topics[file].File)
	}
	for _, file := range r.files {
		file.retryWikilinks(names)
	}
}

func (f *File) retryWikilinks(names *nameIndex) {
	for i := range f.References {
		reference := &f.References[i]
		if reference.Form != Wikilink || reference.Status != Missing {
			continue
		}
		if found, ok := names.findWikilink(f.At(reference.Target)); ok {
			reference.Status, reference.Path = Found, found
		}
	}
}
