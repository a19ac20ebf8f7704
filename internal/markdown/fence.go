package markdown

import "strings"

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
}

// IsFence reports whether text starts with the marks that open or close a code block.
func IsFence(text string) bool {
	return strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
}

func (f *fence) isOpen() bool { return f.length > 0 }

// opens opens the fence if line has fence marks at column, and reports whether it has.
func (f *fence) opens(line string, column int, place Span) bool {
	if !IsFence(line[column:]) {
		return false
	}
	mark := line[column]
	length := runLength(line, column, mark)
	if mark == '`' && strings.Contains(line[column+length:], "`") {
		return false // it is a code span
	}
	*f = fence{line: place, mark: mark, length: length, column: column, inQuote: strings.Contains(line[:column], ">")}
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
