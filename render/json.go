package render

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/terminal"
)

// JSON returns a value as indented JSON, in which no character can act on a terminal.
// It panics for a value that JSON cannot represent, which is a bug in the caller.
func JSON[Value any](value Value) string {
	return encode([]Value{value}, "  ")
}

// JSONLines is like [JSON], but puts each value on one line of its own.
func JSONLines[Value any](values []Value) string {
	return encode(values, "")
}

func encode[Value any](values []Value, indent string) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			panic(err)
		}
	}
	return escapeControls(text.String())
}

// escapeControls escapes the control characters that encoding/json lets through: DEL, the C1 range
// and the marks that reorder text. They can only occur inside strings, where an escape means the same.
func escapeControls(text string) string {
	var escaped strings.Builder
	copied := 0
	for i := range len(text) {
		// Nearly every byte is plain ASCII, and testing for that is far cheaper than decoding a character.
		const del = 0x7f
		if text[i] < del {
			continue
		}
		// A byte in the middle of a character decodes as U+FFFD, which is no control.
		r, size := utf8.DecodeRuneInString(text[i:])
		if terminal.IsControl(r) {
			escaped.WriteString(text[copied:i])
			fmt.Fprintf(&escaped, `\u%04x`, r)
			copied = i + size
		}
	}
	if copied == 0 {
		return text
	}
	return escaped.String() + text[copied:]
}
