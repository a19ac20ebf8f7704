// Package terminal makes users' text safe to show on a terminal, and measures, wraps and colours it.
package terminal

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

const (
	lineSeparator      = '\u2028'
	paragraphSeparator = '\u2029'
)

// IsControl reports whether a terminal would act on r instead of showing it, or would reorder the text around it.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == lineSeparator || r == paragraphSeparator
}

// Line makes text safe to show on one line. A tab becomes a space, and any other control character becomes U+FFFD.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case IsControl(r):
			return unicode.ReplacementChar
		default:
			return r
		}
	}, text)
}

// Lines is like [Line], but keeps line breaks and tabs.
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
		columns += runeWidth(r)
	}
	return columns
}

func runeWidth(r rune) int {
	// Combining marks and format characters, such as the zero-width joiner, take no room.
	if unicode.In(r, unicode.Mn, unicode.Cf) {
		return 0
	}
	kind := width.LookupRune(r).Kind()
	if kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// Pad adds spaces after text until it fills the given number of columns.
func Pad(text string, columns int) string {
	return text + padding(text, columns)
}

func padding(text string, columns int) string {
	return strings.Repeat(" ", max(0, columns-Width(text)))
}

// KeepEnd shortens text to the given number of columns by replacing its start with an ellipsis.
// It suits paths, whose end says the most.
func KeepEnd(text string, columns int) string {
	remaining := Width(text)
	if remaining <= columns {
		return text
	}
	for offset, r := range text {
		if remaining < columns && runeWidth(r) > 0 {
			return "…" + text[offset:]
		}
		remaining -= runeWidth(r)
	}
	return "…"
}

// Wrap breaks text between words to fit 78 columns, and starts each line with indent.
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

// Style is the parameter of the ANSI escape sequence that selects a colour or a weight.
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

// Paint wraps text in the escape sequences that switch the style on and off.
func (s Style) Paint(text string) string {
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}
