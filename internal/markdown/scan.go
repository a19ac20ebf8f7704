// Package markdown reads the Markdown of memory files as people write it, in
// time proportional to its size, and writes text so that it stays text.
//
// It has its own scanner because a memory file points at others in ways that
// CommonMark rejects or does not know, and every pointer needs its exact place.
package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Span is a range of bytes, with an exclusive end.
type Span struct{ Start, End int }

// In returns the text that the span covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Heading is an ATX or setext heading.
type Heading struct {
	Level int
	Line  Span
	Title Span
}

// Comment is an HTML comment.
type Comment struct {
	Span
	// Block is true when the comment starts its line.
	Block bool
}

// Document is what Scan finds outside code fences.
type Document struct {
	Headings []Heading
	Pointers []Pointer
	Comments []Comment
	// Conflicts run from the first marker of a merge conflict to its last.
	Conflicts []Span
	// Definitions are the lines that give reference-style links their targets.
	Definitions []Span
	// Code holds the lines of fenced and indented code.
	Code []Span
	// CodeBlocks holds each run of lines of fenced or indented code, with its fences.
	CodeBlocks []Span
	// UnclosedFence is the line that opens a code fence which is never closed. It is empty if there is none.
	UnclosedFence Span
	// End is where text can be added: the end, or the start of a fence that is never closed.
	End int
}

// Options adjust Scan. The zero value suits a file without frontmatter.
type Options struct {
	// Body is the offset at which the frontmatter ends.
	Body int
	// IsStem reports whether a code span's text is the name of a topic without ".md".
	IsStem func(string) bool
	// ListCode fills Code, which few callers need.
	ListCode bool
}

type scanner struct {
	Document
	Options
	text string
	line Span

	fence fence
	// resume is the end of the last comment, which may lie lines ahead.
	resume int
	// paragraph is the previous line, if an underline would make it a heading.
	paragraph                                Span
	inConflict, inList, indented, afterBlank bool

	commentEnd lookahead
	inline
}

// Scan reads text, which has LF line endings.
func Scan(text string, options Options) Document {
	s := scanner{
		Options:    options,
		text:       text,
		commentEnd: lookahead{"-->", -1},
	}
	s.End, s.nextRare = len(text), -1
	for i, mark := range syntaxMarks {
		s.marks[i] = lookahead{mark, -1}
	}
	s.mayDefine = strings.Contains(text, "]:")
	for start := 0; start < len(text); start = s.line.End + 1 {
		s.line = Span{start, LineEnd(text, start)}
		wasFenced := s.fence.isOpen()
		s.scanLine()
		if wasFenced || s.fence.isOpen() || s.indented {
			s.addCodeLine()
		}
	}
	if s.fence.isOpen() {
		s.End = s.fence.start
		s.UnclosedFence = Span{Start: s.fence.start, End: LineEnd(text, s.fence.start)}
	}
	s.bindDefinitions()
	return s.Document
}

// addCodeLine adds the current line to the last code block if it directly follows it, or else starts a block.
func (s *scanner) addCodeLine() {
	if s.ListCode {
		s.Code = append(s.Code, s.line)
	}
	last := len(s.CodeBlocks) - 1
	if last >= 0 && s.CodeBlocks[last].End+1 == s.line.Start {
		s.CodeBlocks[last].End = s.line.End
		return
	}
	s.CodeBlocks = append(s.CodeBlocks, s.line)
}

// Conflicts returns the merge conflicts of text, whose frontmatter ends at body. It is quick where there are none.
func Conflicts(text string, body int) []Span {
	if !strings.Contains(text, "<<<<<<<") && !strings.Contains(text, ">>>>>>>") {
		return nil
	}
	return Scan(text, Options{Body: body}).Conflicts
}

// LineEnd returns the offset of the line feed that ends the line at offset, or the end of text.
func LineEnd(text string, offset int) int {
	if length := strings.IndexByte(text[offset:], '\n'); length >= 0 {
		return offset + length
	}
	return len(text)
}

func (s *scanner) scanLine() {
	line := s.line.In(s.text)
	paragraph := s.paragraph
	s.paragraph = Span{}
	if s.fence.isOpen() && s.fence.consumes(line) {
		return
	}
	if s.conflictMarker(line) || s.resume > s.line.End {
		return
	}
	if s.resume > s.line.Start || s.line.Start < s.Body {
		s.scanInline(max(s.resume, s.line.Start))
		return
	}

	content := ContentStart(line)
	rest := line[content:]
	indent := Indent(line)
	nested := indent < content
	s.trackIndentation(line[:indent], rest == "", nested)
	if nested || rest == "" || rest[0] == '#' || rest[0] == '|' {
		s.brackets = s.brackets[:0]
	}
	switch {
	case rest == "":
	case s.fence.opens(line, content, s.line.Start):
	case !nested && paragraph != (Span{}) && s.underline(paragraph, rest):
	case s.definition(s.line.Start + content):
	default:
		isHeading := !nested && content < 4 && s.heading(s.line.Start+content)
		if !isHeading && content == 0 && rest[0] != '|' && rest[0] != '<' {
			s.paragraph = s.line
		}
		s.scanInline(s.line.Start + content)
	}
}

// trackIndentation notices an indented code block, which starts after a blank line outside any list.
func (s *scanner) trackIndentation(margin string, blank, nested bool) {
	if !blank {
		deep := len(margin) >= 4 || strings.HasPrefix(margin, "\t")
		s.indented = deep && (s.indented || s.afterBlank && !s.inList)
		s.inList = !s.indented && (nested || s.inList && (margin != "" || !s.afterBlank))
	}
	s.afterBlank = blank
}

// ContentStart returns the length of a line's indentation, quote marks and list markers.
func ContentStart(line string) int {
	i := 0
	for i < len(line) {
		if c := line[i]; c == ' ' || c == '\t' || c == '>' {
			i++
		} else if length := ListMarker(line[i:]); length > 0 {
			i += length
		} else {
			break
		}
	}
	return i
}

// ListMarker returns the length of the bullet or number that starts text, with its space, or 0.
func ListMarker(text string) int {
	const mostDigits = 9
	length := 0
	for length < len(text) && length < mostDigits && '0' <= text[length] && text[length] <= '9' {
		length++
	}
	marks := "-*+"
	if length > 0 {
		marks = ".)"
	}
	if length+1 < len(text) && (text[length+1] == ' ' || text[length+1] == '\t') && strings.IndexByte(marks, text[length]) >= 0 {
		return length + 2
	}
	return 0
}

func (s *scanner) heading(start int) bool {
	const deepest = 6
	line := s.text[start:s.line.End]
	level := runLength(line, 0, '#')
	if level == 0 || level > deepest || level < len(line) && line[level] != ' ' && line[level] != '\t' {
		return false
	}
	title := trim(s.text, Span{start + level, s.line.End})
	if open := strings.TrimRight(title.In(s.text), "#"); strings.HasSuffix(open, " ") {
		title = trim(s.text, Span{title.Start, title.Start + len(open)})
	}
	s.Headings = append(s.Headings, Heading{level, s.line, title})
	return true
}

func (s *scanner) underline(title Span, line string) bool {
	level := strings.IndexByte("=-", line[0]) + 1
	length := runLength(line, 0, line[0])
	if level == 0 || length < 2 || strings.TrimSpace(line[length:]) != "" {
		return false
	}
	s.Headings = append(s.Headings, Heading{level, Span{title.Start, s.line.End}, trim(s.text, title)})
	return true
}

func (s *scanner) conflictMarker(line string) bool {
	const width = len("<<<<<<<")
	if len(line) < width || len(line) > width && line[width] != ' ' {
		return false
	}
	switch marker := line[:width]; {
	case marker == "<<<<<<<":
		s.Conflicts = append(s.Conflicts, s.line)
		s.inConflict = true
	case s.inConflict && (marker == "=======" || marker == ">>>>>>>"):
		s.Conflicts[len(s.Conflicts)-1].End = s.line.End
		s.inConflict = marker == "======="
	case marker == ">>>>>>>" && len(line) > width+1:
		s.Conflicts = append(s.Conflicts, s.line)
	default:
		return false
	}
	return true
}

// A lookahead finds the next needle, and never reads the same text twice.
type lookahead struct {
	needle string
	found  int
}

// from returns the offset of the next needle, or the length of text.
func (l *lookahead) from(text string, offset int) int {
	if l.found < offset {
		l.advance(text, offset)
	}
	return l.found
}

func (l *lookahead) advance(text string, offset int) {
	l.found = len(text)
	if at := strings.Index(text[offset:], l.needle); at >= 0 {
		l.found = offset + at
	}
}

func runLength(text string, from int, c byte) int {
	end := from
	for end < len(text) && text[end] == c {
		end++
	}
	return end - from
}

func trim(text string, span Span) Span {
	isVisible := func(c byte) bool { return c > ' ' && c < utf8.RuneSelf }
	if span.Start < span.End && isVisible(text[span.Start]) && isVisible(text[span.End-1]) {
		return span
	}
	span.Start = span.End - len(strings.TrimLeftFunc(span.In(text), unicode.IsSpace))
	span.End = span.Start + len(strings.TrimRightFunc(span.In(text), unicode.IsSpace))
	return span
}

// Indent returns the length of a line's leading spaces and tabs.
func Indent(line string) int {
	length := 0
	for length < len(line) && (line[length] == ' ' || line[length] == '\t') {
		length++
	}
	return length
}

// Wraps reports whether next carries on the sentence of line, which holds a list item or an entry.
func Wraps(line, next string) bool {
	rest := strings.TrimSpace(next)
	if rest == "" || ContentStart(rest) > 0 || strings.HasPrefix(rest, "```") || strings.HasPrefix(rest, "~~~") || rest[0] == '<' {
		return false
	}
	first, _ := utf8.DecodeRuneInString(rest)
	isLazy := ListMarker(line[Indent(line):]) > 0 && unicode.IsLower(first) && !strings.Contains(rest, ".md")
	return isLazy || Indent(next) > Indent(line)
}
