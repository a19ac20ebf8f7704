package parse

import (
	"cmp"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
)

// longestEntry bounds the text that is read for one name and description.
const longestEntry = 2048

// An entryLine is a line with references on it. Its methods read the words around them,
// and fill in each reference's IsEntry, Name and Description.
type entryLine struct {
	file *File
	Span
	// references is the line's part of file.References.
	references []Reference
	// isWrapped is true when the line only carries on the sentence above it.
	isWrapped bool
}

// describeReferences gives the file's references their names and descriptions. lines[i] is the line of reference i.
func (f *File) describeReferences(lines []Span) {
	entryLines := make([]entryLine, 0, len(lines))
	var previous entryLine
	for first, end := 0, 0; first < len(lines); first = end {
		for end < len(lines) && lines[end] == lines[first] {
			end++
		}
		if lines[first].Start >= f.Frontmatter.End {
			line := entryLine{file: f, Span: lines[first], references: f.References[first:end]}
			line.isWrapped = line.continuesSentence(previous)
			entryLines, previous = append(entryLines, line), line
		}
	}
	parallel.Each(len(entryLines), func(i int) { entryLines[i].describe() })
}

func (l entryLine) text() string { return l.file.At(l.Span) }

// textBefore returns what stands between the line's list marker and its first reference.
func (l entryLine) textBefore() string {
	contentStart := l.Start + markdown.ContentStart(l.text())
	referenceStart := l.references[0].Span.Start
	return l.file.Text[min(contentStart, referenceStart):referenceStart]
}

func (l entryLine) describe() {
	for i := range l.references {
		if reference := &l.references[i]; reference.Form != Arrow {
			reference.Name = l.file.nameInLabel(reference)
		}
	}
	if cells := l.cells(); cells != nil {
		l.describeRow(cells)
		return
	}

	first, last := &l.references[0], &l.references[len(l.references)-1]
	first.IsEntry = first.Form != Arrow && l.startsWithReference() && !l.file.followsUnspacedProse(first)
	for i := range l.references {
		if l.references[i].Form != Arrow {
			l.references[i].Description = l.descriptionAfter(i)
		}
	}
	isListItem := markdown.ListMarker(strings.TrimLeft(l.text(), " \t")) > 0
	switch {
	case first.IsEntry:
	case last.Form == Arrow:
		l.describeArrow(last)
	case first == last && isListItem:
		l.describeTrailing(last)
	}
}

// followsUnspacedProse reports whether a mention starts with words that are no part of the name, as in "详见deploy.md".
func (f *File) followsUnspacedProse(reference *Reference) bool {
	first, _ := utf8.DecodeRuneInString(f.At(reference.Target))
	return reference.Form == Mention && words.IsUnspaced(string(first)) &&
		!strings.ContainsRune(slashpath.NormalForm(reference.Path), first)
}

// nameInLabel returns a link's text, unless that only repeats the file's name.
func (f *File) nameInLabel(reference *Reference) string {
	label := markdown.Plain(f.At(reference.Label))
	if label == slashpath.Stem(f.At(reference.Target)) {
		return ""
	}
	if !markdown.HasExtension(label) {
		return label
	}
	if !strings.Contains(label, " ") || path.Base(label) == path.Base(reference.Path) {
		return ""
	}
	return label
}

// descriptionAfter returns the description that follows the reference with the given index.
func (l entryLine) descriptionAfter(index int) string {
	reference := &l.references[index]
	after := Span{Start: reference.Span.End, End: l.endOfDescription(index)}
	if after.End == l.End && reference.IsEntry {
		after.End = l.endOfWrappedLines()
	}
	text := strings.TrimSpace(strings.TrimLeft(l.file.At(after), "*_~)"))

	// In "- Deploys: [notes](deploy.md) staging first", the line is about the link although a label comes first.
	followsLabel := strings.HasSuffix(l.file.Text[:reference.Span.Start], ": ") && markdown.ListMarker(l.text()) > 0
	if !reference.IsEntry && !followsLabel && !startsWithAny(text, descriptionOpeners) {
		return ""
	}
	text = trimJoiners(markdown.Plain(text))
	if !isDescriptive(text) {
		return ""
	}
	return text
}

// endOfDescription returns where the next reference on the line ends a description, or else the end of the line.
// An entry's description runs on over a reference that it only mentions, as in "[A](a.md) — see [B](b.md) too".
func (l entryLine) endOfDescription(index int) int {
	if index == len(l.references)-1 {
		return l.End
	}
	reference, next := &l.references[index], &l.references[index+1]
	start := reference.Span.End
	gap := strings.TrimRight(l.file.Text[start:max(start, next.Span.Start)], "* ")
	nextIsOwnEntry := l.file.hasDescription(next) && endsWithAny(gap, entryDividers)
	if !reference.IsEntry || !hasWords(gap) || endsWithAny(gap, "·•|") || nextIsOwnEntry {
		return start + len(gap)
	}
	return l.End
}

// hasDescription reports whether a dash, a colon or a bracket follows a reference.
func (f *File) hasDescription(reference *Reference) bool {
	const nearby = 8
	following := strings.TrimLeft(textfile.Head(f.Text[reference.Span.End:], nearby), "* ")
	return startsWithAny(following, descriptionOpeners)
}

// endOfWrappedLines returns the end of the last line onto which the entry wraps.
func (l entryLine) endOfWrappedLines() int {
	text, end := l.file.Text, l.End
	for end < len(text) && end-l.Start < longestEntry {
		nextEnd := markdown.LineEnd(text, end+1)
		if !markdown.Wraps(l.text(), text[end+1:nextEnd]) {
			break
		}
		end = nextEnd
	}
	return end
}

// describeArrow reads a line such as "Deploys — staging first → deploy.md".
func (l entryLine) describeArrow(arrow *Reference) {
	file := l.file
	// A wrapped entry may leave the arrow alone on its line. The words are then on the line above.
	if arrow.Label.isEmpty() && l.Start > file.Frontmatter.End+1 {
		above := file.Line(l.Start - 1)
		if markdown.Wraps(file.At(above), l.text()) {
			arrow.Label = Span{Start: above.Start + markdown.ContentStart(file.At(above)), End: above.End}
		}
	}
	name, description := splitName(withoutTag(markdown.Plain(file.At(arrow.Label))), arrowSeparators...)
	if description == "" && markdown.HasExtension(name) {
		return // "renamed a.md → b.md" leads to a file, but is no entry for it
	}
	arrow.IsEntry, arrow.Name, arrow.Description = true, name, description
}

// describeTrailing reads a list item that ends in its only reference: "- **Deploys**: staging first. See deploy.md".
func (l entryLine) describeTrailing(reference *Reference) {
	after := strings.TrimSpace(l.file.Text[reference.Span.End:l.End])
	isRemark := strings.HasPrefix(after, "(") && strings.HasSuffix(after, ")")
	goesOn := hasWords(after) || reference.Description != ""
	if goesOn && !isRemark {
		return
	}
	before := l.textBefore()
	text := strings.TrimRight(markdown.Plain(before), "@*→>:：(（—–- ")
	for _, leadIn := range [...]string{" see", " See", " in", " at"} {
		text = strings.TrimSuffix(text, leadIn)
	}
	name, description := splitName(strings.TrimRight(text, ":：,;( ")+" ", " — ", " -- ", " – ", " - ", ": ", "：")
	if strings.HasPrefix(strings.ToLower(description), "see ") {
		description = ""
	}
	// Without a separator, the words are a sentence and not a name.
	if description != "" || strings.ContainsAny(before, ":：") {
		reference.Name = cmp.Or(reference.Name, name)
		reference.Description = cmp.Or(description, reference.Description)
	}
}

// cells returns the cells of the line, as spans in the line, or nil if it is not a table row.
func (l entryLine) cells() []markdown.Span {
	startsOnEarlierLine := l.references[0].Span.Start < l.Start
	if l.End-l.Start > longestEntry || startsOnEarlierLine {
		return nil
	}
	return markdown.Cells(l.text())
}

// describeRow describes each reference in a table row by the rest of the row, without the other references.
func (l entryLine) describeRow(cells []markdown.Span) {
	var parts []string
	for _, cell := range cells {
		rest := Span{Start: l.Start + cell.Start, End: l.Start + cell.End}
		for i := range l.references {
			reference := &l.references[i]
			if reference.Span.Start >= rest.Start && reference.Span.End <= rest.End {
				reference.IsEntry = i == 0 && isDecoration(l.file.Text[rest.Start:reference.Span.Start])
				rest.Start = reference.Span.End
			}
		}
		text := trimJoiners(strings.Trim(markdown.Plain(l.file.At(rest)), "* "))
		if strings.ContainsFunc(text, unicode.IsLetter) {
			parts = append(parts, text)
		}
	}
	description := strings.Join(parts, " — ")
	for i := range l.references {
		l.references[i].Description = description
	}
}
