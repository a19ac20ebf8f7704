package compact

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/storefile"
	"github.com/claude-memories/claude-memories/parse"
)

// pinBlocks marks the blocks that would break, or would break something else, if they left MEMORY.md.
func (o *outline) pinBlocks() {
	for _, b := range o.blocks {
		b.isPinned = o.isOnlyWayToTopic(b) || o.hasRelativeLink(b) || isImport(b) || marksRegion(b)
	}
	o.pinAnchors()
	o.pinDetailsAroundHeadings()
	for _, b := range o.blocks {
		if slices.ContainsFunc(b.needs, func(definition *block) bool { return definition.isPinned }) {
			b.isPinned = true
		}
	}
}

// isOnlyWayToTopic reports whether a block refers to a file outside the store's folder.
// Such a file is a topic only as long as MEMORY.md itself refers to it.
func (o *outline) isOnlyWayToTopic(b *block) bool {
	return slices.ContainsFunc(b.references, func(reference parse.Reference) bool {
		if o.store.Topic(reference.Path) == nil {
			return false
		}
		if o.store.Folder == "" {
			return storefile.IsProjectDocument(reference.Path)
		}
		return !o.store.InFolder(reference.Path)
	})
}

// hasRelativeLink reports whether a block links to an image or a source file by a path that would be wrong
// in the folder of the new files.
func (o *outline) hasRelativeLink(b *block) bool {
	if memfile.Folder(o.store) == path.Dir(o.store.Memory.Path) || b.Kind == markdown.CodeBlock {
		return false
	}
	opening := "]("
	if b.Kind == markdown.DefinitionBlock && !strings.HasPrefix(b.text, "[^") {
		opening = "]:"
	}
	return slices.ContainsFunc(strings.Split(b.text, opening)[1:], func(rest string) bool {
		target, _, _ := strings.Cut(strings.TrimLeft(rest, " <"), ")")
		isRelative := !strings.Contains(target, ":") && strings.IndexAny(target, "#/~") != 0
		return isRelative && !strings.Contains(target, ".md")
	})
}

// isImport reports whether a block is a line such as "@rules.md". An agent loads that file only if it loads the line.
func isImport(b *block) bool {
	return strings.HasPrefix(b.opening(), "@") && len(b.references) > 0
}

// marksRegion reports whether a block has a comment such as <!-- BEGIN notes -->, which a script may look for.
func marksRegion(b *block) bool {
	for _, rest := range strings.Split(b.text, "<!--")[1:] {
		comment, _, _ := strings.Cut(rest, "-->")
		const longestMarker = 100
		if len(comment) <= longestMarker && phraseOf(comment).hasAny("begin", "start", "end") {
			return true
		}
	}
	return false
}

// pinAnchors keeps both ends of each link to a place in MEMORY.md. The text below a pinned heading can still
// move, and the link then leads to the entry for that text.
func (o *outline) pinAnchors() {
	targets := anchorsOf(o.store.Memory)
	namesakes := map[string][]*block{}
	for _, s := range o.sections[1:] {
		name := slug(s.title)
		namesakes[name] = append(namesakes[name], s.heading)
	}
	linked := inboundAnchors(o.store)
	isTied := make([]bool, len(o.blocks))
	for _, b := range o.blocks[1:] {
		// A sub-index would have to repeat the block's context, and a link in that would break there.
		isTied[b.index] = isTied[b.context.index]
		for _, name := range linkedAnchors(b.text) {
			_, exists := targets[name]
			// A link to a heading above it works in a sub-index too, which repeats that heading.
			leadsUp := len(namesakes[name]) == 1 && isUnder(b, namesakes[name][0])
			if exists && !leadsUp {
				isTied[b.index] = true
				linked = append(linked, name)
			}
		}
		b.isPinned = b.isPinned || isTied[b.index]
	}

	slices.Sort(linked)
	for _, name := range slices.Compact(linked) {
		offset, exists := targets[name]
		if exists {
			o.pinTarget(o.blockAt(offset), namesakes)
		}
	}
}

// pinTarget pins the block to which a link leads.
func (o *outline) pinTarget(target *block, namesakes map[string][]*block) {
	target.isPinned = true
	if target.Kind == markdown.HeadingBlock {
		// A heading is "rules-2" only as long as two others named "Rules" come before it.
		name := slug(target.section.title)
		for len(namesakes[name]) > 0 && namesakes[name][0].index <= target.index {
			namesakes[name][0].isPinned = true
			namesakes[name] = namesakes[name][1:]
		}
		return
	}
	// An anchor on a line of its own names what follows it.
	next := target.index + 1
	if next < len(o.blocks) && strings.HasSuffix(target.text, ">\n") {
		o.blocks[next].isPinned = true
	}
}

func isUnder(b, heading *block) bool {
	return b.Kind != markdown.DefinitionBlock && heading.index <= b.index && b.index < heading.section.end
}

func (o *outline) blockAt(offset int) *block {
	return o.blocks[sort.Search(len(o.blocks)-1, func(i int) bool { return o.blocks[i+1].Start > offset })]
}

// pinDetailsAroundHeadings keeps the tags of a <details> element that holds headings, and those headings.
// The text between them can then move without leaving half of the element behind.
func (o *outline) pinDetailsAroundHeadings() {
	var openings []*block
	for _, b := range o.blocks {
		balance := detailsBalance(b)
		switch {
		case balance > 0:
			openings = append(openings, b)
		case len(openings) == 0:
		case b.Kind == markdown.HeadingBlock:
			b.isPinned = true
		case balance < 0:
			opening := openings[len(openings)-1]
			openings = openings[:len(openings)-1]
			if opening.section != b.section {
				opening.isPinned, b.isPinned = true, true
			}
		}
	}
}
