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

// wordReferences gives each reference its name and description. lines[i] is the line of reference i.
func (f *File) wordReferences(lines []Span) {
	parallel.Each(len(lines), func(first int) {
		if first > 0 && lines[first-1] == lines[first] || lines[first].Start < f.Frontmatter.End {
			return
		}
		end := first + 1
		for end < len(lines) && lines[end] == lines[first] {
			end++
		}
		f.wordLine(lines[first], f.References[first:end])
	})
}

func (f *File) wordLine(line Span, references []Reference) {
	for i := range references {
		if reference := &references[i]; reference.Form != Arrow {
			reference.Name = f.labelOf(reference)
		}
	}
	if line.End-line.Start <= longestEntry && references[0].Span.Start >= line.Start {
		if cells := markdown.Cells(f.At(line)); cells != nil {
			f.wordRow(line, cells, references)
			return
		}
	}
	first := &references[0]
	content := line.Start + markdown.ContentStart(f.At(line))
	before := f.Text[min(content, first.Span.Start):first.Span.Start]
	first.IsEntry = first.Form != Arrow && isDecoration(before) && !f.followsUnspacedProse(first)
	for i := range references {
		if references[i].Form != Arrow {
			references[i].Description = f.wordsAfter(line, references[i:])
		}
	}
	last := &references[len(references)-1]
	switch {
	case last.Form == Arrow && !first.IsEntry:
		f.wordArrow(line, last)
	case len(references) == 1 && !first.IsEntry && markdown.ListMarker(strings.TrimLeft(f.At(line), " \t")) > 0:
		f.wordTrailing(line, before, first)
	}
}

// followsUnspacedProse reports whether a mention's first letters are not its file's, as in "详见deploy.md".
func (f *File) followsUnspacedProse(reference *Reference) bool {
	first, _ := utf8.DecodeRuneInString(f.At(reference.Target))
	return reference.Form == Mention && words.IsUnspaced(string(first)) && !strings.ContainsRune(normalForm(reference.Path), first)
}

// labelOf returns a link's text, unless it only repeats the file's name.
func (f *File) labelOf(reference *Reference) string {
	label := markdown.Plain(f.At(reference.Label))
	isPath := markdown.HasExtension(label) && (!strings.Contains(label, " ") || path.Base(label) == path.Base(reference.Path))
	if isPath || label == slashpath.Stem(f.At(reference.Target)) {
		return ""
	}
	return label
}

// isDecoration reports whether text is only emphasis, symbols, a check box or a tag such as "[project]".
func isDecoration(text string) bool {
	return !hasWords(withoutTag(strings.TrimLeft(text, "#*_` ")))
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func withoutTag(text string) string {
	const longest = 24
	tag, rest, closed := strings.Cut(textfile.Head(text, longest), "]")
	if !closed || !strings.HasPrefix(tag, "[") || strings.HasPrefix(rest, "(") {
		return text
	}
	return strings.TrimLeft(text[len(tag)+1:], "` ")
}

const (
	// dashes start a description. dividers stand between entries that share a line.
	dashes   = "—–-:：(（"
	dividers = "·•|;,/、；，"
)

// wordsAfter returns the description that follows references[0].
func (f *File) wordsAfter(line Span, references []Reference) string {
	reference := references[0]
	after := Span{reference.Span.End, line.End}
	if len(references) > 1 {
		next := references[1]
		gap := strings.TrimRight(f.Text[after.Start:max(after.Start, next.Span.Start)], "* ")
		if !reference.IsEntry || !hasWords(gap) || strings.TrimRight(gap, "·•|") != gap || f.hasOwnDash(next) && strings.TrimRight(gap, dividers) != gap {
			after.End = after.Start + len(gap)
		}
	}
	if after.End == line.End && reference.IsEntry {
		after.End = f.endOfEntry(line)
	}
	text := strings.TrimSpace(strings.TrimLeft(f.At(after), "*_~)"))
	// In "- Deploys: [notes](deploy.md) staging first", the link leads in all but place.
	isLabelled := strings.HasSuffix(f.Text[:reference.Span.Start], ": ") && markdown.ListMarker(f.At(line)) > 0
	if !reference.IsEntry && !isLabelled && strings.TrimLeft(text, dashes) == text {
		return ""
	}
	if text = tidy(markdown.Plain(text)); !describes(text) {
		return ""
	}
	return text
}

// describes is false for a date, a number or tags, which say less than the frontmatter does.
func describes(text string) bool {
	for word := range strings.FieldsSeq(text) {
		if word[0] != '#' && strings.ContainsFunc(word, unicode.IsLetter) {
			return true
		}
	}
	return false
}

func (f *File) hasOwnDash(reference Reference) bool {
	rest := strings.TrimLeft(textfile.Head(f.Text[reference.Span.End:], 8), "* ")
	return strings.TrimLeft(rest, dashes) != rest
}

// endOfEntry includes the lines onto which an entry wraps.
func (f *File) endOfEntry(line Span) int {
	end := line.End
	for end < len(f.Text) && end-line.Start < longestEntry {
		next := f.Text[end+1 : markdown.LineEnd(f.Text, end+1)]
		if !markdown.Wraps(f.At(line), next) {
			break
		}
		end += 1 + len(next)
	}
	return end
}

// tidy removes the punctuation that joined a description to its entry.
func tidy(text string) string {
	text = strings.TrimRight(text, dividers+" ")
	for _, separator := range [...]string{"——", "—", "–", "-- ", "- ", ":", "：", "→", "->", "·", "|", ",", ". "} {
		if rest, ok := strings.CutPrefix(text, separator); ok {
			text = strings.TrimSpace(rest)
			break
		}
	}
	if inner, ok := strings.CutPrefix(text, "("); ok && strings.IndexByte(inner, ')') == len(inner)-1 {
		text = strings.TrimSuffix(inner, ")")
	}
	if !hasWords(text) {
		return ""
	}
	return text
}

var arrowSeparators = []string{" — ", " -- ", " – ", " - ", "——", "—"}

func (f *File) wordArrow(line Span, arrow *Reference) {
	// A wrapped entry leaves the arrow alone on an indented line.
	if arrow.Label.Start == arrow.Label.End && line.Start > f.Frontmatter.End+1 {
		if above := f.Line(line.Start - 1); markdown.Wraps(f.At(above), f.At(line)) {
			arrow.Label = Span{above.Start + markdown.ContentStart(f.At(above)), above.End}
		}
	}
	label := f.At(arrow.Label)
	name, description := splitName(withoutTag(markdown.Plain(label)), arrowSeparators...)
	// "renamed a.md → b.md" leads to a file, and is no entry for it.
	if description == "" && markdown.HasExtension(name) {
		return
	}
	arrow.IsEntry, arrow.Name, arrow.Description = true, name, description
}

// wordTrailing reads a list item that ends in its reference: "- **Deploys**: staging first. See deploy.md".
func (f *File) wordTrailing(line Span, before string, reference *Reference) {
	rest := strings.TrimSpace(f.Text[reference.Span.End:line.End])
	if isAside := strings.HasPrefix(rest, "(") && strings.HasSuffix(rest, ")"); !isAside && (hasWords(rest) || reference.Description != "") {
		return
	}
	text := strings.TrimRight(markdown.Plain(before), "@*→>:：(（—–- ")
	for _, filler := range [...]string{" see", " See", " in", " at"} {
		text = strings.TrimSuffix(text, filler)
	}
	name, description := splitName(strings.TrimRight(text, ":：,;( ")+" ", " — ", " -- ", " – ", " - ", ": ", "：")
	if strings.HasPrefix(strings.ToLower(description), "see ") {
		description = ""
	}
	// Without a separator it is a sentence, and not a name.
	if description != "" || strings.Contains(before, ":") || strings.Contains(before, "：") {
		reference.Name, reference.Description = cmp.Or(reference.Name, name), cmp.Or(description, reference.Description)
	}
}

// splitName cuts text at the first of the separators.
func splitName(text string, separators ...string) (name, description string) {
	at, width := len(text), 0
	for _, separator := range separators {
		if found := strings.Index(text, separator); found >= 0 && found < at {
			at, width = found, len(separator)
		}
	}
	return strings.TrimRight(strings.TrimSpace(text[:at]), ":："), tidy(strings.TrimSpace(text[at+width:]))
}

// wordRow describes each reference by the rest of its row, without the other references.
func (f *File) wordRow(line Span, cells []markdown.Span, references []Reference) {
	var others []string
	for _, cell := range cells {
		rest := Span{line.Start + cell.Start, line.Start + cell.End}
		for i := range references {
			if reference := &references[i]; reference.Span.Start >= rest.Start && reference.Span.End <= rest.End {
				reference.IsEntry = i == 0 && isDecoration(f.Text[rest.Start:reference.Span.Start])
				rest.Start = reference.Span.End
			}
		}
		if text := tidy(strings.Trim(markdown.Plain(f.At(rest)), "* ")); strings.ContainsFunc(text, unicode.IsLetter) {
			others = append(others, text)
		}
	}
	for i := range references {
		references[i].Description = strings.Join(others, " — ")
	}
}

func (t *Topic) describe() {
	if t.Entry != nil {
		t.Name, t.Description = t.Entry.Name, t.Entry.Description
	}
	t.Name = cmp.Or(t.Name, textfile.OneLine(t.Frontmatter.Name))
	if t.Name == "" && len(t.Headings) > 0 {
		t.Name = markdown.Plain(t.At(t.Headings[0].Span))
	}
	t.Name = cmp.Or(t.Name, slashpath.Stem(t.Path))
	byName, _ := slashpath.CutType(slashpath.Stem(t.Path))
	t.Type = cmp.Or(strings.ToLower(textfile.OneLine(t.Frontmatter.Type)), byName)
	if t.Description == "" {
		t.Description = textfile.OneLine(t.Frontmatter.Description)
	}
}
