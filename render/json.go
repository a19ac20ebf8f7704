package render

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/terminal"
)

// JSON returns a value as indented JSON, in which no character can act on a terminal.
// It panics for a value that JSON cannot hold, which is a fault in the program.
func JSON[Value any](value Value) string {
	return encode([]Value{value}, true)
}

// JSONLines returns each value as JSON on a line of its own.
func JSONLines[Value any](values []Value) string {
	return encode(values, false)
}

func encode[Value any](values []Value, indent bool) string {
	out := layout{indent: indent}
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			panic(err)
		}
	}
	return out.text.String()
}

// A layout escapes the control characters that encoding/json lets through, and
// can indent as json.Indent does, which takes longer than all of the encoding.
type layout struct {
	indent bool
	text   strings.Builder
}

// Write takes one whole value, which is how an encoder writes.
func (l *layout) Write(compact []byte) (int, error) {
	out := &l.text
	out.Grow(2 * len(compact))
	margin, done := []byte{'\n'}, 0
	insert := func(at int, text []byte) {
		out.Write(compact[done:at])
		out.Write(text)
		done = at
	}
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; {
		case c == '"':
			for i++; compact[i] != '"'; i++ {
				if compact[i] == '\\' {
					i++
				} else if compact[i] >= 0x7f {
					if r, size := utf8.DecodeRune(compact[i:]); terminal.IsControl(r) {
						insert(i, fmt.Appendf(nil, `\u%04x`, r))
						done += size
					}
				}
			}
		case !l.indent:
		case c == ',':
			insert(i+1, margin)
		case c == ':':
			insert(i+1, []byte{' '})
		case (c == '{' || c == '[') && (compact[i+1] == '}' || compact[i+1] == ']'):
			i++
		case c == '{' || c == '[':
			margin = append(margin, "  "...)
			insert(i+1, margin)
		case c == '}' || c == ']':
			margin = margin[:len(margin)-len("  ")]
			insert(i, margin)
		}
	}
	insert(len(compact), nil)
	return len(compact), nil
}
