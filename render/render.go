// Package render turns values into bytes: memory files, terminal text, JSON,
// SARIF, rdjsonl, GitHub annotations and patches.
package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/parse"
)

// Source is a store, with the way to spell its paths for the reader.
type Source struct {
	Store *parse.Store
	// PathOf turns a path of the store into the one to show. By default they are the same.
	PathOf func(path string) string
}

func (s Source) path(file string) string {
	if s.PathOf == nil {
		return file
	}
	return s.PathOf(file)
}

// JSON returns a value as indented JSON, in which no character can act on a terminal.
// It panics for a value that JSON cannot hold, which is a fault in the program.
func JSON[Value any](value Value) string {
	return encode(value, "  ")
}

// JSONLines returns each value as JSON on a line of its own.
func JSONLines[Value any](values []Value) string {
	var lines strings.Builder
	for _, value := range values {
		lines.WriteString(encode(value, ""))
	}
	return lines.String()
}

func encode[Value any](value Value, indent string) string {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return escapeControls(encoded.String())
}

// escapeControls escapes those that encoding/json lets through, all of which lie above ASCII's letters.
func escapeControls(encoded string) string {
	var escaped bytes.Buffer
	done := 0
	for i := 0; i < len(encoded); i++ {
		if encoded[i] < 0x7f {
			continue
		}
		if r, size := utf8.DecodeRuneInString(encoded[i:]); terminal.IsControl(r) {
			fmt.Fprintf(&escaped, `%s\u%04x`, encoded[done:i], r)
			done = i + size
		}
	}
	if done == 0 {
		return encoded
	}
	return escaped.String() + encoded[done:]
}
