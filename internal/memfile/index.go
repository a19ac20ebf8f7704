package memfile

import (
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

// otherTopics is the heading for new entries that fit none of the sections of a MEMORY.md.
const otherTopics = "Other topics"

// Index adds entries to a MEMORY.md, in its own style and where its owner would put them.
type Index struct {
	Style
	file *parse.File
	// sectionEnds maps each word of a heading to the end of the last entry under that heading.
	sectionEnds map[string]int
	// end is the end of the line after which an entry goes when no section suits it.
	end int
	// leadIn is the blank line or heading that must come before the first entry added at end.
	leadIn string
	// isBlank is true when the file has no line yet for an entry to follow.
	isBlank bool
}

// NewIndex prepares to add entries to the store's MEMORY.md.
func NewIndex(store *parse.Store) *Index {
	index := &Index{Style: StyleOf(store), file: store.Memory, sectionEnds: map[string]int{}}
	lastEntryEnd := index.findSectionEnds()
	if index.isTable() {
		index.end = lastEntryEnd
	} else {
		index.findEndOfText(lastEntryEnd)
	}
	return index
}

// findSectionEnds fills sectionEnds, and returns the end of the last entry of all.
func (x *Index) findSectionEnds() int {
	endUnder := make([]int, len(x.file.Headings))
	lastEntryEnd := 0
	for _, reference := range x.file.References {
		if !reference.IsEntry {
			continue
		}
		// A row cannot follow a list item, and a list item cannot follow a row.
		isRow := markdown.Cells(x.file.At(x.file.Line(reference.Span.Start))) != nil
		if isRow != x.isTable() {
			continue
		}
		lastEntryEnd = EndOfItem(x.file, reference.Span.End)
		heading := x.file.HeadingAbove(reference.Span.Start)
		if heading >= 0 {
			endUnder[heading] = lastEntryEnd
		}
	}
	for i, heading := range x.file.Headings {
		if heading.Level == 1 || endUnder[i] == 0 {
			continue
		}
		for _, word := range words.Split(x.file.At(heading.Span)) {
			x.sectionEnds[sectionKey(word)] = endUnder[i]
		}
	}
	return lastEntryEnd
}

// sectionKey makes the heading "Projects" match the type "project".
func sectionKey(word string) string {
	return strings.TrimSuffix(words.Fold(word), "s")
}

// findEndOfText arranges for new entries to follow the last line. If a code fence is never closed,
// they go before the fence.
func (x *Index) findEndOfText(lastEntryEnd int) {
	text := strings.TrimRight(x.file.Text[:x.file.Syntax().End], " \t\n")
	if text == "" {
		x.isBlank = true
		if x.file.Text == "" {
			x.leadIn = "# Memory\n\n"
		}
		return
	}
	x.end = x.file.Line(len(text)).End
	x.leadIn = leadIn(x.file, x.end == lastEntryEnd)
	startsNewList := x.leadIn != ""
	if startsNewList && isNumbered(x.bullet) {
		x.bullet = "1" + strings.TrimLeft(x.bullet, "0123456789")
	}
}

// leadIn returns what must stand between the last line of the file and a new entry.
func leadIn(file *parse.File, endsInEntry bool) string {
	level, needsHeading := levelOfNewSection(file, endsInEntry)
	switch {
	case needsHeading:
		return "\n" + strings.Repeat("#", level) + " " + otherTopics + "\n\n"
	case endsInEntry:
		return ""
	}
	return "\n"
}

// levelOfNewSection reports whether an entry at the end of the file would fall under a heading about
// something else, and if so the level for a heading of its own.
func levelOfNewSection(file *parse.File, endsInEntry bool) (level int, needed bool) {
	headings := file.Headings
	if len(headings) < 2 {
		return 0, false
	}
	last := len(headings) - 1
	lastTitle := strings.ToLower(file.At(headings[last].Span))
	if strings.HasPrefix(lastTitle, "other") || strings.HasPrefix(lastTitle, "misc") {
		return 0, false
	}
	// The first heading is usually the title, so the others decide the level of a section.
	level = slices.MinFunc(headings[1:], func(a, b parse.Heading) int { return a.Level - b.Level }).Level
	hasOtherSections := slices.ContainsFunc(headings[:last], func(h parse.Heading) bool { return h.Level == level })
	return level, hasOtherSections || !endsInEntry
}

// EndOfItem returns the end of the line at offset, or of the wrapped lines and children that belong to it.
func EndOfItem(file *parse.File, offset int) int {
	first := file.Line(offset)
	item, end := file.At(first), first.End
	for end+1 < len(file.Text) {
		next := file.Line(end + 1)
		line := file.At(next)
		isChild := markdown.Indent(line) > markdown.Indent(item) && markdown.ListMarker(strings.TrimSpace(line)) > 0
		if !isChild && !markdown.Wraps(item, line) {
			break
		}
		end = next.End
	}
	return end
}

// Addition is a new entry, as an edit of MEMORY.md and as the text that it adds.
type Addition struct {
	Edit parse.Edit
	Text string
}

// Propose returns the addition of an entry. It changes nothing until it is passed to [Index.Accept].
func (x *Index) Propose(entry Entry) (Addition, error) {
	at, text := x.end, x.leadIn+x.Line(entry)
	sectionEnd, hasSection := x.sectionFor(entry)
	if hasSection {
		at, text = sectionEnd, x.styleAfter(sectionEnd).Line(entry)
	}
	if x.isBlank {
		text += "\n"
	} else {
		// The line feed goes first, so that a file without a final one stays that way.
		text = "\n" + text
	}
	edit, err := x.file.Replace(parse.Span{Start: at, End: at}, text)
	return Addition{Edit: edit, Text: text}, err
}

// sectionFor returns the end of the section that is named after the entry's sub-folder, or else after its type.
func (x *Index) sectionFor(entry Entry) (end int, found bool) {
	storeFolder := path.Base(path.Dir(x.file.Path))
	for _, word := range [...]string{path.Base(path.Dir(entry.Path)), entry.Type} {
		end, found = x.sectionEnds[sectionKey(word)]
		if found && word != storeFolder && word != claudecode.MemoryFolder {
			return end, true
		}
	}
	return 0, false
}

// styleAfter returns the style for an entry that follows the line at offset, and continues its numbering.
func (x *Index) styleAfter(offset int) Style {
	style := x.Style
	line := x.file.At(x.file.Line(offset))
	marker := line[:markdown.ListMarker(line)]
	if isNumbered(style.bullet) && marker != "" {
		style.bullet = nextBullet(marker)
	}
	return style
}

// Accept records that an addition will be made, so that later ones follow on from it.
func (x *Index) Accept(addition Addition) {
	if strings.HasPrefix(strings.TrimPrefix(addition.Text, "\n"), x.leadIn) {
		x.leadIn = ""
	}
	x.bullet = nextBullet(x.bullet)
}
