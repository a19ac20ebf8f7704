package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A fence is the fenced code block that the scanner is in. The zero value means that it is in none.
type fence struct {
	// line is the line that opened the block.
	line Span
	// mark is "`" or "~", and length is how many of them opened the block.
	mark   byte
	length int
	// column is where the marks start in their line.
	column  int
	inQuote bool
	// showsMarkdown is true for a block whose language is Markdown. Fences inside it are examples.
	showsMarkdown bool
}

// IsFence reports whether text starts with the marks that open or close a code block.
func IsFence(text string) bool {
	return strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
}

func (f *fence) isOpen() bool { return f.length > 0 }

// readFence opens a code block at the fence marks in the given column, and reports whether they open one.
func (s *scanner) readFence(line string, column int) bool {
	mark := line[column]
	length := runLength(line, column, mark)
	if mark == '`' && strings.Contains(line[column+length:], "`") {
		return false // it is a code span
	}
	if s.ignoresFences {
		return true
	}
	language := strings.ToLower(strings.TrimSpace(line[column+length:]))
	s.fence = fence{
		line:          s.line,
		mark:          mark,
		length:        length,
		column:        column,
		inQuote:       strings.Contains(line[:column], ">"),
		showsMarkdown: language == "markdown" || language == "md",
	}
	return true
}

// consumes reports whether line belongs to the code block. It closes the fence at the
// block's last line, or where the quote or list item that contains the block ends.
func (f *fence) consumes(line string) bool {
	margin := " \t"
	if f.inQuote {
		margin = " \t>"
	}
	content := strings.TrimLeft(line, margin)
	column := len(line) - len(content)

	endsQuote := f.inQuote && !strings.Contains(line[:column], ">")
	startsNextItem := f.column > 1 && ListMarker(line) > 0
	if endsQuote || startsNextItem {
		*f = fence{}
		return false
	}
	length := runLength(content, 0, f.mark)
	if length >= f.length && column < f.column+codeIndent && strings.TrimSpace(content[length:]) == "" {
		*f = fence{}
	}
	return true
}

// isReopenedBy reports whether line opens a block in the same way as the fence did, and names a language.
// CommonMark takes that line for code, but it shows that the author forgot to close the fence.
func (f *fence) isReopenedBy(line string) bool {
	if f.showsMarkdown || Indent(line) != f.column || runLength(line, f.column, f.mark) != f.length {
		return false
	}
	language := strings.TrimSpace(line[f.column+f.length:])
	first, _ := utf8.DecodeRuneInString(language)
	return unicode.IsLetter(first) && !strings.ContainsAny(language, "` ")
}

// addUnclosedFence records that the open fence should have been closed somewhere before end. Nobody can
// tell where, so the pointers in between are added as doubtful: each counts only if its file exists.
func (s *scanner) addUnclosedFence(end int) {
	if s.UnclosedFence.IsEmpty() {
		s.UnclosedFence = s.fence.line
	}
	hidden := Span{Start: min(s.fence.line.End+1, end), End: end}
	text := hidden.In(s.text)
	inner := scanner{Options: s.Options, inlineState: newInlineState(), text: text, ignoresFences: true}
	inner.Body = 0
	inner.scanLines(Span{End: len(text)})
	inner.bindDefinitions()
	for _, pointer := range inner.Pointers {
		pointer.Doubtful = true
		s.Pointers = append(s.Pointers, pointer.movedBy(hidden.Start))
	}
}

// movedBy returns the pointer as it is in a text that has distance more bytes before it.
func (p Pointer) movedBy(distance int) Pointer {
	for _, span := range [...]*Span{&p.Span, &p.Line, &p.Label, &p.Target, &p.Spaced} {
		if *span != (Span{}) {
			*span = Span{Start: span.Start + distance, End: span.End + distance}
		}
	}
	return p
}
