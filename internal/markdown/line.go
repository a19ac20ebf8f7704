package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// LineEnd returns the offset of the line feed that ends the line at offset, or the end of text.
func LineEnd(text string, offset int) int {
	length := strings.IndexByte(text[offset:], '\n')
	if length < 0 {
		return len(text)
	}
	return offset + length
}

// Indent returns the length of a line's leading spaces and tabs.
func Indent(line string) int {
	length := 0
	for length < len(line) && isSpaceOrTab(line[length]) {
		length++
	}
	return length
}

// ContentStart returns the length of a line's indentation, quote marks and list markers.
func ContentStart(line string) int {
	start := 0
	for start < len(line) {
		if isSpaceOrTab(line[start]) || line[start] == '>' {
			start++
			continue
		}
		marker := ListMarker(line[start:])
		if marker == 0 {
			break
		}
		start += marker
	}
	return start
}

// ListMarker returns the length of the bullet or number that starts text, with its space, or 0.
func ListMarker(text string) int {
	const mostDigits = 9
	digits := 0
	for digits < min(len(text), mostDigits) && '0' <= text[digits] && text[digits] <= '9' {
		digits++
	}
	rest := text[digits:]
	if len(rest) < 2 || !isSpaceOrTab(rest[1]) {
		return 0
	}
	isMark := rest[0] == '-' || rest[0] == '*' || rest[0] == '+'
	if digits > 0 {
		isMark = rest[0] == '.' || rest[0] == ')'
	}
	if !isMark {
		return 0
	}
	return digits + len("- ")
}

// Wraps reports whether next carries on the sentence of line, which holds a list item or an entry.
func Wraps(line, next string) bool {
	content := strings.TrimSpace(next)
	if content == "" || ContentStart(content) > 0 || IsFence(content) || content[0] == '<' {
		return false
	}
	if Indent(next) > Indent(line) {
		return true
	}
	// A list item also goes on in a line that is not indented, if that line starts in mid-sentence.
	first, _ := utf8.DecodeRuneInString(content)
	isListItem := ListMarker(line[Indent(line):]) > 0
	return isListItem && unicode.IsLower(first) && !strings.Contains(content, extension)
}

// Cells returns the cells of a table row, or nil if line is not one.
func Cells(line string) []Span {
	row := trim(line, Span{End: len(line)})
	if !strings.HasPrefix(row.In(line), "|") {
		return nil
	}
	var cells []Span
	cellStart := row.Start + 1
	for i := cellStart; i < row.End; i++ {
		if link, ok := wikilinkAt(line, i); ok {
			// The bar before a wikilink's alias does not end the cell.
			i = link.Span.End - 1
		} else if line[i] == '|' && line[i-1] != '\\' {
			cells = append(cells, trim(line, Span{Start: cellStart, End: i}))
			cellStart = i + 1
		}
	}
	if cellStart < row.End {
		cells = append(cells, trim(line, Span{Start: cellStart, End: row.End}))
	}
	return cells
}

func isSpaceOrTab(c byte) bool {
	return c == ' ' || c == '\t'
}

// runLength counts how many times c is repeated at the offset from.
func runLength(text string, from int, c byte) int {
	end := from
	for end < len(text) && text[end] == c {
		end++
	}
	return end - from
}

// trim returns span without the white space at its ends.
func trim(text string, span Span) Span {
	// Most spans have none, and two byte tests are much quicker than decoding.
	if !span.IsEmpty() && isVisibleASCII(text[span.Start]) && isVisibleASCII(text[span.End-1]) {
		return span
	}
	span.Start = span.End - len(strings.TrimLeftFunc(span.In(text), unicode.IsSpace))
	span.End = span.Start + len(strings.TrimRightFunc(span.In(text), unicode.IsSpace))
	return span
}

func isVisibleASCII(c byte) bool {
	return c > ' ' && c < utf8.RuneSelf
}
