package markdown

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// longestTarget is longer than any real path. It bounds each look ahead, which keeps the scan linear.
const longestTarget = 1024

// inlineState is what the scanner remembers while it reads the text inside lines.
type inlineState struct {
	marks         markFinder
	commentCloser lookahead

	// openBrackets holds the offsets of the "[" that may still start a link.
	openBrackets []int
	backticks    backticks
	// lastCodeSpan is the latest code span. An arrow inside it is no arrow.
	lastCodeSpan Span
	// inOpenCodeSpan is true after a backtick that the next line may close.
	inOpenCodeSpan bool
	// consumed is the end of the last piece of syntax. No bare path can start before it.
	consumed int

	// definitionMark finds the "]:" that every link definition has.
	definitionMark lookahead
	// definedTargets maps the label of each link definition to its target.
	definedTargets map[string]Span
	// awaitingDefinition marks, by their spans, the pointers whose Target is still a definition's label.
	awaitingDefinition map[Span]bool
}

func newInlineState() inlineState {
	return inlineState{
		marks:          newMarkFinder(),
		commentCloser:  newLookahead("-->"),
		definitionMark: newLookahead("]:"),
	}
}

// mayHaveDefinitions is false for most texts, in which "[text]" need not be remembered.
func (s *scanner) mayHaveDefinitions() bool {
	return s.definitionMark.next(s.text, 0) < len(s.text)
}

// scanInline finds the pointers and comments of the current line, from the given offset on.
//
// It and the methods that it calls take the text up to the end of the line, so that
// their offsets are offsets in the whole text. Each method returns where to go on.
func (s *scanner) scanInline(from int) {
	text := s.text[:s.line.End]
	firstMark := s.marks.next(s.text, from)
	if firstMark >= len(text) {
		return
	}
	s.backticks, s.consumed, s.inOpenCodeSpan = backticks{}, from, false
	pointersBefore := len(s.Pointers)
	// contentEnd leaves out a comment at the end of the line.
	contentEnd := len(text)
	for i := firstMark; i < len(text) && !s.isFull(); i = s.marks.next(s.text, i) {
		switch text[i] {
		case '\\':
			i += escapeLength(text, i)
		case '`':
			i = s.readCodeSpan(text, i)
		case '<':
			end := s.readComment(i, from)
			isComment := end > i+1
			if isComment && strings.TrimSpace(text[min(end, len(text)):]) == "" {
				contentEnd = i
			}
			i = end
		case '[':
			i = s.readOpeningBracket(text, i)
		case ']':
			i = s.readClosingBracket(text, i)
		case '.':
			i = s.readBarePath(text, i)
		}
	}
	if len(s.Pointers) > pointersBefore {
		s.readArrow(trim(s.text, Span{Start: from, End: contentEnd}))
	}
}

func (s *scanner) addPointer(pointer Pointer) {
	pointer.Line = s.line
	pointer.Doubtful = pointer.Doubtful || s.inOpenCodeSpan
	pointer.Indented = s.inIndentedCode
	s.Pointers = append(s.Pointers, pointer)
	s.consumed = pointer.Span.End
}

// readCodeSpan reads the backticks at start, and records a code span that names a file.
func (s *scanner) readCodeSpan(text string, start int) int {
	content, end, isClosed := s.backticks.codeSpanAt(text, start)
	if !isClosed {
		following := textfile.Head(s.text[min(len(text)+1, len(s.text)):], longestTarget)
		nextLine, _, _ := strings.Cut(following, "\n")
		s.inOpenCodeSpan = strings.Count(nextLine, "`")%2 == 1
		return end
	}
	s.lastCodeSpan, s.consumed = Span{Start: start, End: end}, end
	content = trim(text, content)
	if s.namesFile(content) {
		s.addPointer(Pointer{Syntax: Mention, Span: s.lastCodeSpan, Target: content, Quoted: true})
	}
	return end
}

// namesFile reports whether the content of a code span may be the name of a Markdown file.
func (s *scanner) namesFile(content Span) bool {
	name := content.In(s.text)
	if len(name) > longestTarget {
		return false
	}
	mayHaveExtension := s.marks.nextRare < content.End
	if mayHaveExtension && namesMarkdown(name) {
		return true
	}
	return s.NamesTopic != nil && s.NamesTopic(name)
}

// readComment reads the comment at start, in a line whose content starts at contentStart.
// A comment that is never closed is text, so that a stray "<!--" does not hide the rest of a file.
func (s *scanner) readComment(start, contentStart int) int {
	if start < s.Body {
		return start + 1
	}
	closer := s.commentCloser.next(s.text, start+len("<!"))
	if closer == len(s.text) {
		return start + 1
	}
	startsContent := start == contentStart
	if !startsContent && leavesParagraph(s.text[start:closer]) {
		return start + 1
	}
	s.commentEnd = closer + len("-->")
	s.consumed = s.commentEnd
	startsLine := startsContent && strings.TrimSpace(s.text[s.line.Start:start]) == ""
	s.Comments = append(s.Comments, Comment{Span: Span{Start: start, End: s.commentEnd}, Block: startsLine})
	return s.commentEnd
}

// leavesParagraph reports whether text runs past a blank line or into a list item.
func leavesParagraph(text string) bool {
	const longestParagraph = 4 << 10
	if len(text) > longestParagraph {
		return true
	}
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		isBlankLine := content == "" && strings.HasSuffix(line, "\n")
		if isBlankLine || ListMarker(content) > 0 {
			return true
		}
	}
	return false
}
