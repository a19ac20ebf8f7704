package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/ascii"
)

// Options adjust [Scan]. The zero value suits a file without frontmatter.
type Options struct {
	// Body is the offset at which the frontmatter ends.
	Body int
	// NamesTopic reports whether a code span or a link's target names a topic although it lacks ".md".
	NamesTopic func(string) bool
	// MaxElements, if it is not zero, makes the scan stop as soon as [Document.Elements] is past it.
	MaxElements int
}

// A scanner reads a text line by line. This file recognizes the kinds of line, and inline.go what is inside one.
type scanner struct {
	Document
	Options
	inlineState

	text string
	// line is the line that is being read, without its line feed.
	line Span

	fence fence
	// ignoresFences is true while the text under an unclosed fence is read.
	ignoresFences bool
	// commentEnd is the end of the last comment, which may lie several lines ahead.
	commentEnd int
	// possibleTitle is the previous line, if an underline would make it a heading.
	possibleTitle Span

	inConflict     bool
	inList         bool
	inIndentedCode bool
	afterBlankLine bool
}

// Scan reads text, which must have LF line endings.
func Scan(text string, options Options) Document {
	s := scanner{Options: options, inlineState: newInlineState(), text: text}
	s.End = len(text)
	s.scanLines(Span{End: len(text)})
	if s.fence.isOpen() {
		s.End = s.fence.line.Start
		s.addUnclosedFence(len(text))
	}
	if !s.isFull() {
		s.bindDefinitions()
	}
	return s.Document
}

func (s *scanner) scanLines(lines Span) {
	for start := lines.Start; start < lines.End && !s.isFull(); start = s.line.End + 1 {
		s.line = Span{Start: start, End: LineEnd(s.text, start)}
		wasFenced := s.fence.isOpen()
		s.scanLine()
		if wasFenced || s.fence.isOpen() || s.inIndentedCode {
			s.addCodeLine()
		}
	}
}

func (s *scanner) isFull() bool {
	return s.MaxElements > 0 && s.Elements() > s.MaxElements
}

func (s *scanner) scanLine() {
	line := s.line.In(s.text)
	possibleTitle := s.possibleTitle
	s.possibleTitle = Span{}
	switch {
	case s.fence.isOpen() && s.fence.isReopenedBy(line):
		s.addUnclosedFence(s.line.Start)
		s.fence.line = s.line
	case s.fence.isOpen() && s.fence.consumes(line):
	case mayBeConflictMarker(line) && s.readConflictMarker(line):
	case s.commentEnd > s.line.End:
		// The whole line is inside a comment.
	case s.commentEnd > s.line.Start:
		s.scanInline(s.commentEnd)
	case s.line.Start < s.Body:
		s.scanInline(s.line.Start)
	case line != "" && isProseStart(line[0]):
		s.scanProseLine()
	default:
		s.scanBodyLine(line, possibleTitle)
	}
}

// isProseStart reports whether a line that starts with c can only be part of a paragraph.
// Every other kind of line starts with white space, a digit or ASCII punctuation.
func isProseStart(c byte) bool {
	return ascii.IsLetter(c) || c >= utf8.RuneSelf
}

// scanProseLine is a shortcut through scanBodyLine for the most common kind of line.
func (s *scanner) scanProseLine() {
	s.trackIndentation("", false, false)
	s.possibleTitle = s.line
	s.scanInline(s.line.Start)
}

// scanBodyLine reads a line that is outside the frontmatter, code fences and comments.
func (s *scanner) scanBodyLine(line string, possibleTitle Span) {
	indent := Indent(line)
	contentColumn := indent + ContentStart(line[indent:])
	content := line[contentColumn:]
	contentStart := s.line.Start + contentColumn
	// A line is nested when it has a list marker or a quote mark.
	isNested := indent < contentColumn
	s.trackIndentation(line[:indent], content == "", isNested)

	startsBlock := isNested || content == "" || content[0] == '#' || content[0] == '|'
	if startsBlock {
		// A link's text may wrap onto the next line, but not into another block.
		s.openBrackets = s.openBrackets[:0]
	}
	switch {
	case content == "":
	case IsFence(content) && s.readFence(line, contentColumn):
	case !isNested && !possibleTitle.IsEmpty() && s.readUnderline(possibleTitle, content):
	case content[0] == '[' && s.readDefinition(contentStart):
	default:
		isHeading := content[0] == '#' && !isNested && contentColumn < codeIndent && s.readHeading(contentStart)
		if !isHeading && contentColumn == 0 && content[0] != '|' && content[0] != '<' {
			s.possibleTitle = s.line
		}
		s.scanInline(contentStart)
	}
}

// codeIndent is the number of spaces that makes a line code.
const codeIndent = 4

// trackIndentation notices an indented code block, which starts after a blank line outside any list.
func (s *scanner) trackIndentation(margin string, isBlank, isNested bool) {
	if isBlank {
		s.afterBlankLine = true
		return
	}
	isDeep := len(margin) >= codeIndent || strings.HasPrefix(margin, "\t")
	mayStartCode := s.afterBlankLine && !s.inList
	mayBeCode := s.inIndentedCode || mayStartCode
	s.inIndentedCode = isDeep && mayBeCode

	endsList := margin == "" && s.afterBlankLine
	if s.inIndentedCode {
		s.inList = false
	} else if isNested || endsList {
		s.inList = isNested
	}
	s.afterBlankLine = false
}

// addCodeLine adds the current line to the last code block if it directly follows it, or else starts a block.
func (s *scanner) addCodeLine() {
	last := len(s.CodeBlocks) - 1
	if last >= 0 && s.CodeBlocks[last].End+1 == s.line.Start {
		s.CodeBlocks[last].End = s.line.End
		return
	}
	s.CodeBlocks = append(s.CodeBlocks, s.line)
}

// readHeading records a heading such as "## Title" at start, and reports whether there is one.
func (s *scanner) readHeading(start int) bool {
	const deepestLevel = 6
	line := s.text[start:s.line.End]
	level := runLength(line, 0, '#')
	if level == 0 || level > deepestLevel {
		return false
	}
	if level < len(line) && !isSpaceOrTab(line[level]) {
		return false
	}
	title := trim(s.text, Span{Start: start + level, End: s.line.End})
	withoutClosingMarks := strings.TrimRight(title.In(s.text), "#")
	if strings.HasSuffix(withoutClosingMarks, " ") {
		title = trim(s.text, Span{Start: title.Start, End: title.Start + len(withoutClosingMarks)})
	}
	s.Headings = append(s.Headings, Heading{Level: level, Line: s.line, Title: title})
	return true
}

// readUnderline records title as a heading if line is a row of "=" or "-", and reports whether it is.
func (s *scanner) readUnderline(title Span, line string) bool {
	level := strings.IndexByte("=-", line[0]) + 1
	length := runLength(line, 0, line[0])
	if level == 0 || length < 2 || strings.TrimSpace(line[length:]) != "" {
		return false
	}
	bothLines := Span{Start: title.Start, End: s.line.End}
	s.Headings = append(s.Headings, Heading{Level: level, Line: bothLines, Title: trim(s.text, title)})
	return true
}

// conflictMarkerWidth is the number of times that Git repeats the character of a conflict marker.
const conflictMarkerWidth = 7

// mayBeConflictMarker is a quick test that rules out nearly every line.
func mayBeConflictMarker(line string) bool {
	return len(line) >= conflictMarkerWidth && line[0] == line[conflictMarkerWidth-1]
}

// readConflictMarker records a line that Git wrote to mark a merge conflict, and reports whether line is one.
func (s *scanner) readConflictMarker(line string) bool {
	const opening, middle, closing = "<<<<<<<", "=======", ">>>>>>>"
	marker, label := line[:conflictMarkerWidth], line[conflictMarkerWidth:]
	if label != "" && label[0] != ' ' {
		return false
	}
	continuesConflict := marker == middle || marker == closing
	switch {
	case marker == opening:
		s.Conflicts = append(s.Conflicts, s.line)
		s.inConflict = true
	case s.inConflict && continuesConflict:
		s.Conflicts[len(s.Conflicts)-1].End = s.line.End
		s.inConflict = marker == middle
	case marker == closing && len(label) > 1:
		// Somebody resolved the conflict and left its last marker.
		s.Conflicts = append(s.Conflicts, s.line)
	default:
		return false
	}
	return true
}
