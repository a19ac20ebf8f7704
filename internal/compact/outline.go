package compact

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// An outline is MEMORY.md as a tree of sections that hold blocks.
type outline struct {
	store *parse.Store
	// blocks and sections are in the order of the file. The first section is the root: it stands for the
	// whole file, and its heading is a block without text.
	blocks   []*block
	sections []*section
}

// A block is a paragraph, a list item, a table row, a heading or the like.
type block struct {
	markdown.Block
	// index is the block's place in the outline's blocks.
	index int
	// text ends in one line feed, and blankLines is what follows it up to the next block.
	text, blankLines string
	references       []parse.Reference
	section          *section

	// context is the block without which this one would be misread: the head of its table, the sentence that
	// introduces its list, or else the heading above it. A sub-index repeats the context of all that it takes.
	context *block
	// isContext is true if some block has this one as its context.
	isContext bool
	// isGlued is true for a block that must go wherever the block before it goes.
	isGlued bool
	// isPinned is true for a block that must stay in MEMORY.md.
	isPinned bool
	// needs lists the definitions of the links and footnotes that the block uses.
	needs []*block

	// entry is the reference that makes the block an entry, or nil. Its topic is nil if that is not in the store.
	entry *parse.Reference
	topic *parse.Topic
	// date is the day that the block records, or empty. Ranking sets it.
	date date
	// priority is that of the block's unit. Ranking sets it.
	priority priority
}

// A section is a heading and everything up to the next heading of the same or a higher level.
type section struct {
	heading *block
	level   int
	// title is the heading as plain text.
	title string
	// words holds the words of the heading that can name a subject.
	words []string
	// status is what the section's first lines say about it, in a form that can follow the title.
	status string
	// date is the date in the heading or the status, or empty.
	date     date
	parent   *section
	children []*section
	// blocks holds the section's own blocks, without its heading and its subsections.
	blocks []*block
	// end is the index of the first block after the section and its subsections.
	end int
	// isWholeFile is true for the root, and for a title that heads the whole file.
	isWholeFile bool
	// series is the run of neighbours on one subject to which the section belongs, or nil.
	series *series
}

func newOutline(store *parse.Store) *outline {
	o := &outline{store: store}
	o.readBlocks()
	o.readSections()
	o.linkDefinitions()
	for _, s := range o.sections {
		if !s.isWholeFile {
			s.status = statusOf(s)
			s.date = dateIn(s.title + s.status)
		}
		bindBlocks(s.blocks)
		findSeries(s.children)
	}
	for _, b := range o.blocks[1:] {
		b.context.isContext = true
	}
	o.pinBlocks()
	return o
}

func (o *outline) readBlocks() {
	file := o.store.Memory
	body := file.Frontmatter.End
	found := file.Syntax().Blocks(file.Text, body)
	root := &block{Block: markdown.Block{Kind: markdown.HeadingBlock, Span: markdown.Span{Start: body, End: body}}}
	if len(found) > 0 {
		root.End = found[0].Start
		root.blankLines = root.In(file.Text)
	}
	o.blocks = append(make([]*block, 0, len(found)+1), root)

	references := file.References
	for _, next := range found {
		b := &block{Block: next, index: len(o.blocks)}
		b.text, b.blankLines = cutBlankLines(next.In(file.Text))
		for len(references) > 0 && references[0].Span.Start < body {
			references = references[1:]
		}
		count := 0
		for count < len(references) && references[count].Span.Start < next.End {
			count++
		}
		b.references, references = references[:count], references[count:]
		o.findEntry(b)
		o.blocks = append(o.blocks, b)
	}
}

// cutBlankLines separates a text from the blank lines at its end, and makes sure that it ends in a line feed.
func cutBlankLines(whole string) (text, blankLines string) {
	end := markdown.LineEnd(whole, len(strings.TrimRight(whole, " \t\n")))
	if end == len(whole) {
		return whole + "\n", ""
	}
	blankLines = whole[end+1:]
	return whole[:end+1], blankLines[:strings.LastIndexByte(blankLines, '\n')+1]
}

func (o *outline) findEntry(b *block) {
	for i, reference := range b.references {
		if reference.IsEntry {
			b.entry, b.topic = &b.references[i], o.store.Topic(reference.Path)
			return
		}
	}
}

func (o *outline) readSections() {
	file := o.store.Memory
	current := &section{heading: o.blocks[0], end: len(o.blocks), isWholeFile: true}
	current.heading.section = current
	o.sections = []*section{current}
	for _, b := range o.blocks[1:] {
		if b.Kind != markdown.HeadingBlock {
			b.section, b.context = current, current.heading
			current.blocks = append(current.blocks, b)
			continue
		}
		heading := file.Headings[file.HeadingAbove(b.End-1)]
		parent := current
		for parent.level >= heading.Level {
			parent.end = b.index
			parent = parent.parent
		}
		current = &section{
			heading: b,
			level:   heading.Level,
			title:   markdown.Plain(file.At(heading.Span)),
			parent:  parent,
			end:     len(o.blocks),
		}
		current.words = titleWords(current.title)
		b.section, b.context = current, parent.heading
		parent.children = append(parent.children, current)
		o.sections = append(o.sections, current)
	}
	if len(o.sections) > 1 && o.sections[1].level == 1 {
		first := o.sections[1]
		first.isWholeFile = first.end == len(o.blocks) || strings.Contains(strings.ToLower(first.title), "memory")
	}
}

// linkDefinitions tells each block which definitions it needs. A definition that nothing uses counts as prose.
func (o *outline) linkDefinitions() {
	labels := labelsOf(o.store.Memory)
	if len(labels) == 0 {
		return
	}
	blockAt := map[int]*block{}
	for _, b := range o.blocks {
		blockAt[b.Start] = b
	}
	isUsed := map[*block]bool{}
	for _, b := range o.blocks {
		for _, definition := range labels.usedBy(b.text, b.Start) {
			needed := blockAt[definition.Start]
			if needed != nil && needed != b {
				b.needs = append(b.needs, needed)
				isUsed[needed] = true
			}
		}
	}
	for _, b := range o.blocks {
		if b.Kind == markdown.DefinitionBlock && !isUsed[b] {
			b.Kind = markdown.ProseBlock
		}
	}
}

// isContent reports whether a block is chosen to move or to stay. The other blocks follow the content:
// a context, a definition, and the divider that ends a section.
func (b *block) isContent() bool {
	switch {
	case b.index == 0, b.Kind == markdown.DefinitionBlock, b.isLastDivider():
		return false
	case b.Kind == markdown.HeadingBlock:
		return b.section.isEmpty()
	}
	return !b.isContext
}

func (b *block) isLastDivider() bool {
	return b.Kind == markdown.DividerBlock && b == b.section.blocks[len(b.section.blocks)-1]
}

// isEmpty reports whether a section has only its heading to say, as in "### [Deploy](deploy.md)".
func (s *section) isEmpty() bool {
	for _, b := range s.blocks {
		if b.Kind != markdown.DefinitionBlock && !b.isLastDivider() {
			return false
		}
	}
	return len(s.children) == 0
}

// opening returns the start of a block's first line, without its bullet.
func (b *block) opening() string {
	const longest = 400
	line, _, _ := strings.Cut(textfile.Head(b.text, longest), "\n")
	return line[markdown.ContentStart(line):]
}

// A size is an amount of text, in the two units of a load limit.
type size struct{ lines, chars int }

func sizeOf(blocks []*block) size {
	var total size
	for _, b := range blocks {
		total.lines += strings.Count(b.text, "\n")
		total.chars += textfile.Units(b.text)
	}
	return total
}

func (s size) plus(other size) size {
	return size{lines: s.lines + other.lines, chars: s.chars + other.chars}
}

// percentOf returns how much the size uses of the limit to which it is nearer.
func (s size) percentOf(limit parse.Limit) float64 {
	return parse.Load{Limit: limit, Lines: s.lines, Chars: s.chars}.Percent()
}
