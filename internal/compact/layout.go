package compact

import (
	"bytes"
	"path"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/parse"
)

// A layout is MEMORY.md after some moves, and the files that they create.
type layout struct {
	memory string
	files  []parse.Edit
}

// A drafter writes one layout.
type drafter struct {
	*compactor
	// moved marks blocks, and absorbed the sections whose headings leave with them.
	moved, absorbed []bool
	namer           *memfile.Namer
	memory          bytes.Buffer
	files           []parse.Edit
	// lastKind is that of the block last written to memory.
	lastKind markdown.BlockKind
}

func (c *compactor) layOut(moves []move) layout {
	d := drafter{
		compactor: c,
		moved:     make([]bool, len(c.blocks)),
		absorbed:  make([]bool, len(c.sections)),
		namer:     c.names.Fresh(),
	}
	for _, m := range moves {
		for _, b := range m {
			d.moved[b] = true
		}
	}
	d.moveFollowers()

	d.memory.WriteString(c.text[:c.store.Memory.Frontmatter.End])
	subIndexes := d.subIndexes()
	for i, s := range c.sections {
		var here []*subIndex
		for len(subIndexes) > 0 && subIndexes[0].shares[0].section == i {
			here, subIndexes = append(here, subIndexes[0]), subIndexes[1:]
		}
		d.writeSection(s, i, here)
	}
	return layout{strings.TrimRight(d.memory.String(), "\n") + "\n", d.files}
}

// moveFollowers moves a table's head with its last row, and a definition with its last use.
func (d *drafter) moveFollowers() {
	usedHere, usedThere := map[string]bool{}, map[string]bool{}
	for i, b := range d.blocks {
		switch {
		case b.Kind == markdown.Head:
			d.moved[i] = i+1 < len(d.blocks) && d.blocks[i+1].Kind == markdown.Row
			for row := i + 1; row < len(d.blocks) && d.blocks[row].Kind == markdown.Row; row++ {
				d.moved[i] = d.moved[i] && d.moved[row]
			}
		case b.Kind == markdown.Definition || len(d.definitions) == 0:
		case d.moved[i]:
			addLabels(usedThere, b.In(d.text))
		default:
			addLabels(usedHere, b.In(d.text))
		}
	}
	for _, s := range d.sections {
		addLabels(usedHere, s.heading.In(d.text))
	}
	for label, i := range d.definitions {
		d.moved[i] = usedThere[label] && !usedHere[label]
	}
}

// addLabels records what stands in square brackets, which is how a definition is used.
func addLabels(labels map[string]bool, text string) {
	for _, after := range strings.Split(text, "[")[1:] {
		if label, _, closed := strings.Cut(after, "]"); closed {
			labels[strings.ToLower(label)] = true
		}
	}
}

func (d *drafter) writeSection(s section, index int, subIndexes []*subIndex) {
	switch {
	case len(subIndexes) == 1 && subIndexes[0].replacesHeadings():
		d.endBlock()
		d.memory.WriteString(strings.Repeat("#", s.level) + " " + markdown.Escape(subIndexes[0].ownTitle()) + "\n")
		d.lastKind = markdown.Title
	case d.absorbed[index]:
		if len(subIndexes) == 0 {
			return
		}
	case s.level > 0:
		d.memory.WriteString(memfile.EndLine(s.heading.In(d.text)))
		d.lastKind = markdown.Title
	}
	skipped := false
	for i := s.first; i < s.end; i++ {
		b := d.blocks[i]
		if d.moved[i] {
			skipped = true
			continue
		}
		if skipped && b.Kind != markdown.Row && (b.Kind != d.lastKind || !b.isEntry && b.Kind != markdown.Item) && d.lastKind != markdown.Title {
			d.endBlock()
		}
		d.memory.WriteString(memfile.EndLine(b.In(d.text)))
		d.lastKind, skipped = b.Kind, false
	}
	if len(subIndexes) > 0 {
		d.writePointers(subIndexes)
	}
	if len(subIndexes) > 0 || skipped {
		d.endBlock()
	}
}

func (d *drafter) writePointers(subIndexes []*subIndex) {
	if d.lastKind == markdown.Item {
		d.memory.Truncate(len(bytes.TrimRight(d.memory.Bytes(), "\n")) + 1)
	} else if d.lastKind != markdown.Title {
		d.endBlock()
	}
	for _, p := range subIndexes {
		entry := memfile.Entry{Name: p.title(), Description: p.description(), Type: "reference"}
		entry.Path = path.Join(memfile.Folder(d.store), d.namer.Name(entry.Type, d.nameWords(entry.Name)))
		d.files = append(d.files, parse.Edit{Path: entry.Path, Text: memfile.Frontmatter(entry.Name, entry.Description, entry.Type) + p.body()})
		d.memory.WriteString(d.style.Line(entry) + "\n")
	}
	d.lastKind = markdown.Item
}

// endBlock makes sure of a blank line, so that what comes next does not join what came last.
func (d *drafter) endBlock() {
	if d.memory.Len() > 0 && !bytes.HasSuffix(d.memory.Bytes(), []byte("\n\n")) {
		d.memory.WriteByte('\n')
	}
}
