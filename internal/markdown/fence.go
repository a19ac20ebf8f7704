package markdown

import "strings"

// A fence is a fenced code block, while the scanner is inside one.
type fence struct {
	mark   byte
	length int
	start  int
	indent int
	quoted bool
}

func (f *fence) isOpen() bool { return f.length > 0 }

// opens reports whether line, whose content starts at the given column, opens a fence.
func (f *fence) opens(line string, content, offset int) bool {
	const shortest = 3
	mark := line[content]
	if mark != '`' && mark != '~' {
		return false
	}
	length := runLength(line, content, mark)
	if length < shortest || mark == '`' && strings.Contains(line[content+length:], "`") {
		return false
	}
	*f = fence{mark, length, offset, content, strings.Contains(line[:content], ">")}
	return true
}

// consumes reports whether line belongs to the fence, and closes the fence at
// its last line, or where the quote or list item that holds it ends.
func (f *fence) consumes(line string) bool {
	const deepestCloser = 3
	margin := " \t"
	if f.quoted {
		margin = " \t>"
	}
	rest := strings.TrimLeft(line, margin)
	indent := len(line) - len(rest)
	if f.quoted && !strings.Contains(line[:indent], ">") || f.indent > 1 && ListMarker(line) > 0 {
		*f = fence{}
		return false
	}
	length := runLength(rest, 0, f.mark)
	if length >= f.length && indent <= f.indent+deepestCloser && strings.TrimSpace(rest[length:]) == "" {
		*f = fence{}
	}
	return true
}
