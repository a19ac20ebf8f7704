package compact

import (
	"maps"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/parse"
)

// A draft is one trial of a search: MEMORY.md after some moves, and the sub-indexes that they create.
type draft struct {
	*search
	// isChosen marks the blocks of the units that were chosen to move. The packer may still keep some of them.
	isChosen []bool
	// stays marks the blocks that MEMORY.md keeps.
	stays      []bool
	subIndexes []*subIndex
	// memory is the new text of MEMORY.md, and load is its size.
	memory string
	load   parse.Load
}

// draft returns the trial MEMORY.md in which the first count units move out.
func (s *search) draft(count int, how packing) *draft {
	d := &draft{search: s, isChosen: make([]bool, len(s.blocks)), stays: make([]bool, len(s.blocks))}
	for _, u := range s.order[:count] {
		for _, b := range u.blocks {
			d.isChosen[b.index] = true
		}
	}
	for _, b := range s.blocks {
		isTitle := b.Kind == markdown.HeadingBlock && b.section.isWholeFile
		isLeftBehind := b.isContent() && !d.isChosen[b.index]
		if isTitle || isLeftBehind || b.isPinned {
			d.keep(b)
		}
	}
	d.pack(how)
	d.labelSubIndexes()
	d.memory = d.writeMemory()
	d.load = memfile.MeasureDraft(s.store, d.memory, s.limit)
	return d
}

// keep makes a block stay in MEMORY.md, with all that it depends on.
func (d *draft) keep(b *block) {
	visitDependencies(b, func(needed *block) bool {
		isNew := !d.stays[needed.index]
		d.stays[needed.index] = true
		return isNew
	})
}

// visitDependencies calls visit for a block, for its context and for the definitions that it uses, and so on
// for those. The visit function returns false for a block that it has seen before.
func visitDependencies(start *block, visit func(*block) bool) {
	for pending := []*block{start}; len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !visit(b) {
			continue
		}
		pending = append(pending, b.needs...)
		// A definition means the same under any heading.
		if b.context != nil && b.Kind != markdown.DefinitionBlock {
			pending = append(pending, b.context)
		}
	}
}

func (d *draft) writeMemory() string {
	entriesAfter := map[*block][]*subIndex{}
	for _, file := range d.subIndexes {
		entriesAfter[file.follows] = append(entriesAfter[file.follows], file)
	}
	memory := d.store.Memory
	var w writer
	w.text.WriteString(memory.Text[:d.blocks[0].End])
	for _, b := range d.blocks {
		endsKeptSection := b.isLastDivider() && d.stays[b.section.heading.index]
		if d.stays[b.index] || endsKeptSection {
			w.write(b)
		}
		for _, file := range entriesAfter[b] {
			w.writeEntry(d.style.Line(file.entry))
		}
	}
	return w.text.String()
}

// writeSubIndex returns the text of a new file: its blocks, with the headings, table heads and definitions on which
// they depend, all in the order of MEMORY.md.
func (d *draft) writeSubIndex(file *subIndex) string {
	included := map[int]bool{}
	for _, b := range file.blocks {
		visitDependencies(b, func(needed *block) bool {
			isNew := !included[needed.index]
			included[needed.index] = true
			return isNew
		})
	}
	for _, index := range slices.Collect(maps.Keys(included)) {
		// The divider that ends a section leaves with the heading of that section.
		b := d.blocks[index]
		if b.Kind == markdown.HeadingBlock && !d.stays[index] && len(b.section.blocks) > 0 {
			last := b.section.blocks[len(b.section.blocks)-1]
			included[last.index] = included[last.index] || last.isLastDivider()
		}
	}
	var w writer
	w.text.WriteString(memfile.Frontmatter(file.entry.Name, file.entry.Description, file.entry.Type))
	for _, index := range slices.Sorted(maps.Keys(included)) {
		if included[index] {
			w.write(d.blocks[index])
		}
	}
	return w.text.String()
}

// edits returns the change to MEMORY.md, followed by the new files.
func (d *draft) edits() ([]parse.Edit, error) {
	memory := d.store.Memory
	change, err := memory.Replace(parse.Span{End: len(memory.Text)}, d.memory)
	if err != nil {
		return nil, err
	}
	edits := []parse.Edit{change}
	for _, file := range d.subIndexes {
		edits = append(edits, memfile.NewFile(d.store, file.entry.Path, d.writeSubIndex(file)))
	}
	return edits, nil
}

func (d *draft) paths() []string {
	paths := make([]string, len(d.subIndexes))
	for i, file := range d.subIndexes {
		paths[i] = file.entry.Path
	}
	return paths
}

// A writer joins blocks. Neighbours keep the spacing that they had, and blocks that were
// apart get a blank line wherever one would otherwise run into the other.
type writer struct {
	text strings.Builder
	last *block
}

func (w *writer) write(b *block) {
	if b.text == "" {
		return
	}
	if w.last != nil {
		w.text.WriteString(spacing(w.last, b))
	}
	w.text.WriteString(b.text)
	w.last = b
}

// writeEntry writes a line that was not in MEMORY.md.
func (w *writer) writeEntry(line string) {
	entry := &block{index: newBlock, text: line + "\n"}
	entry.Kind = markdown.LineBlock
	if markdown.ListMarker(line) > 0 {
		entry.Kind = markdown.ItemBlock
	}
	w.write(entry)
}

// newBlock is the index of a block that has no place in the outline, and so no neighbour.
const newBlock = -2

// spacing returns the blank lines to put between two blocks.
func spacing(above, below *block) string {
	switch {
	case above.index+1 == below.index:
		return above.blankLines
	case above.Kind == markdown.HeadingBlock && isListed(below):
		return above.blankLines
	case below.context == above && below.Kind == markdown.RowBlock:
		return above.blankLines
	case below.context == above && below.Kind == markdown.ItemBlock:
		return above.blankLines
	case above.Kind != below.Kind:
		return "\n"
	case below.Kind == markdown.RowBlock, below.Kind == markdown.DefinitionBlock:
		return ""
	case below.Kind == markdown.ItemBlock, below.Kind == markdown.LineBlock:
		if above.isIntroduced() == below.isIntroduced() {
			return ""
		}
	}
	return "\n"
}

// isIntroduced reports whether a block belongs to a list with a lead-in, which no other item may join.
func (b *block) isIntroduced() bool {
	return b.context != nil && b.context.Kind != markdown.HeadingBlock
}
