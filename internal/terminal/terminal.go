// Package terminal makes users' text safe to show, and styles it.
package terminal

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// IsControl reports whether r would act on a terminal, or reorder what it shows.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == 0x2028 || r == 0x2029
}

// Line returns text for one line of a terminal, with a visible mark for each control character.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return ' '
		} else if IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Lines is Line for text that keeps its line feeds and tabs.
func Lines(text string) string {
	return strings.Map(func(r rune) rune {
		if IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// Width returns the number of columns that text fills.
func Width(text string) int {
	columns := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}

// Pad fills text with spaces to a width.
func Pad(text string, columns int) string {
	return text + strings.Repeat(" ", max(0, columns-Width(text)))
}

// Wrap breaks text between words, and indents each line.
func Wrap(text, indent string) string {
	const columns = 78
	var wrapped strings.Builder
	line := indent
	for word := range strings.FieldsSeq(text) {
		if line != indent && Width(line)+Width(word) > columns {
			wrapped.WriteString(strings.TrimRight(line, " ") + "\n")
			line = indent
		}
		line += word + " "
	}
	return wrapped.String() + strings.TrimRight(line, " ") + "\n"
}

// Style is an ANSI graphic rendition.
type Style string

// The styles in use.
const (
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Paint returns text in the style.
func (s Style) Paint(text string) string {
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}
