package memfile

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

// otherTopics heads new entries that fit no section of a MEMORY.md that has several.
const otherTopics = "Other topics"

// Index adds entries to a MEMORY.md, in its own style and where its owner would put them.
type Index struct {
	Style
	file *parse.File
	// sections maps a word of a heading to the end of the last entry under it.
	sections map[string]int
	// end is the end of the line after which other entries go, and leadIn what the first of them needs before it.
	end    int
	leadIn string
	// opensFile is true when nothing stands before end.
	opensFile bool
}

// NewIndex prepares to add entries to the store's MEMORY.md.
func NewIndex(store *parse.Store) *Index {
	file := store.Memory
	index := &Index{Style: StyleOf(store), file: file, sections: map[string]int{}}
	lastEntry := 0
	for _, reference := range file.References {
		isRow := reference.IsEntry && markdown.Cells(file.At(file.Line(reference.Span.Start))) != nil
		if !reference.IsEntry || isRow != (index.columns != nil) {
			continue
		}
		lastEntry = EndOfItem(file, reference.Span.End)
		if heading := file.HeadingAbove(reference.Span.Start); heading >= 0 && file.Headings[heading].Level > 1 {
			for _, word := range words.Split(file.At(file.Headings[heading].Span)) {
				index.sections[sectionKey(word)] = lastEntry
			}
		}
	}
	if index.columns != nil {
		index.end = lastEntry
		return index
	}
	open := markdown.Scan(file.Text, markdown.Options{Body: file.Frontmatter.End}).End
	if last := len(strings.TrimRight(file.Text[:open], " \t\n")); last > 0 {
		index.end = file.Line(last).End
		index.leadIn = leadIn(file, index.end == lastEntry)
		if index.leadIn != "" && isNumbered(index.bullet) {
			index.bullet = "1" + strings.TrimLeft(index.bullet, "0123456789")
		}
	} else if index.opensFile = true; file.Text == "" {
		index.leadIn = "# Memory\n\n"
	}
	return index
}

func sectionKey(word string) string {
	return strings.TrimSuffix(words.Fold(word), "s")
}

// EndOfItem returns the end of the line at offset, or of the wrapped lines and children that belong to it.
func EndOfItem(file *parse.File, offset int) int {
	line := file.Line(offset)
	end := line.End
	for end+1 < len(file.Text) {
		next := file.Line(end + 1)
		isChild := markdown.Indent(file.At(next)) > markdown.Indent(file.At(line)) && markdown.ListMarker(strings.TrimSpace(file.At(next))) > 0
		if !isChild && !markdown.Wraps(file.At(line), file.At(next)) {
			break
		}
		end = next.End
	}
	return end
}

func leadIn(file *parse.File, followsEntry bool) string {
	if count := len(file.Headings); count > 1 {
		last := file.Headings[count-1]
		top := slices.MinFunc(file.Headings[1:], func(a, b parse.Heading) int { return a.Level - b.Level })
		isSection := func(heading parse.Heading) bool { return heading.Level == top.Level }
		title := strings.ToLower(file.At(last.Span))
		isCatchAll := strings.HasPrefix(title, "other") || strings.HasPrefix(title, "misc")
		if !isCatchAll && (slices.ContainsFunc(file.Headings[:count-1], isSection) || !followsEntry) {
			return "\n" + strings.Repeat("#", top.Level) + " " + otherTopics + "\n\n"
		}
	}
	if followsEntry {
		return ""
	}
	return "\n"
}

// Addition is a new entry, as an edit of MEMORY.md and as the text that it adds.
type Addition struct {
	Edit parse.Edit
	Text string
}

// Propose returns the addition of an entry. Only those that are passed to Accept count as made.
func (x *Index) Propose(entry Entry) (Addition, error) {
	at, text := x.end, x.leadIn+x.Line(entry)
	for _, word := range [...]string{entry.Type, path.Base(path.Dir(entry.Path))} {
		if end, ok := x.sections[sectionKey(word)]; ok && word != path.Base(path.Dir(x.file.Path)) && word != claudecode.MemoryFolder {
			style := x.Style
			if marker := x.file.At(x.file.Line(end)); isNumbered(style.bullet) && markdown.ListMarker(marker) > 0 {
				style.bullet = nextNumber(marker[:markdown.ListMarker(marker)])
			}
			at, text = end, style.Line(entry)
		}
	}
	// Starting with the line feed keeps a file's lack of a final one.
	if x.opensFile {
		text += "\n"
	} else {
		text = "\n" + text
	}
	edit, err := x.file.Replace(parse.Span{Start: at, End: at}, text)
	return Addition{edit, text}, err
}

// Accept records that an addition will be made, so that later ones follow on from it.
func (x *Index) Accept(addition Addition) {
	if x.leadIn != "" && strings.HasPrefix(strings.TrimPrefix(addition.Text, "\n"), x.leadIn) {
		x.leadIn = ""
	}
	x.bullet = nextNumber(x.bullet)
}

func isNumbered(bullet string) bool { return nextNumber(bullet) != bullet }

// nextNumber returns the marker after one such as "3. ".
func nextNumber(bullet string) string {
	digits := strings.TrimRight(bullet, ".) \t")
	if number, err := strconv.Atoi(digits); err == nil {
		return strconv.Itoa(number+1) + bullet[len(digits):]
	}
	return bullet
}

// MeasureDraft sizes new text for the store's MEMORY.md, which keeps its frontmatter, without reading the store again.
func MeasureDraft(store *parse.Store, text string, limit parse.Limit) parse.Load {
	draft := parse.Store{Memory: &parse.File{Text: text, Frontmatter: store.Memory.Frontmatter}}
	return draft.Measure(limit)
}

// Folder returns where a store's new topics go.
func Folder(store *parse.Store) string {
	home := path.Dir(store.Memory.Path)
	switch {
	case store.Folder != "":
		return store.Folder
	case len(store.Topics) == 0 && (home == "." || path.Base(home) == claudecode.ConfigFolder):
		return path.Join(home, claudecode.MemoryFolder)
	}
	// Starting a memory folder now would change which files the store's mentions can name.
	return home
}
