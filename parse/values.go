package parse

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/plainyaml"
)

// readValues fills in the values of fields, and returns their flaws. The YAML library would be
// the largest cost of reading a store, so a block of simple lines is read without it.
func readValues(text string, block Span, fields []field) []Flaw {
	if readSimpleBlock(text, block, fields) {
		return nil
	}
	return readYAML(text, block, fields)
}

// readSimpleBlock reads a block of "key: value" lines exactly as YAML would.
// It reports false if the block has anything else in it.
func readSimpleBlock(text string, block Span, fields []field) bool {
	if len(fields) == 0 {
		return true
	}
	// A comment or an unprintable character may stand outside every field.
	if strings.Contains(block.in(text), "#") {
		return false
	}
	for line := range strings.SplitSeq(block.in(text), "\n") {
		if !plainyaml.IsPrintable(line) {
			return false
		}
	}
	return readSimpleFields(text, fields)
}

func readSimpleFields(text string, fields []field) bool {
	const mostFields = 32 // bounds the search for a repeated key
	if len(fields) == 0 || len(fields) > mostFields {
		return false
	}
	margin := leadingSpaces(fields[0].lines.in(text))
	for i := range fields {
		f := &fields[i]
		isRepeated := findField(fields[:i], f.key) != nil
		if isRepeated || !f.hasSimpleKey(text, margin) || !f.readSimpleValue(text) {
			return false
		}
	}
	return true
}

// hasSimpleKey reports whether the field's key has no quotes, starts at the margin, and has a space after its colon.
func (f *field) hasSimpleKey(text string, margin int) bool {
	const longestKey = 1024 // YAML's own limit
	lines := f.lines.in(text)
	if leadingSpaces(lines) != margin || len(f.key) >= longestKey || !plainyaml.IsPlain(f.key) {
		return false
	}
	rest, hasKey := strings.CutPrefix(lines[margin:], f.key)
	if !hasKey || !strings.HasPrefix(rest, ":") {
		return false
	}
	return f.isBlock || rest == ":" || rest[1] == ' '
}

// readSimpleValue reads one line of text, or a mapping that consists of simple fields and nothing else.
func (f *field) readSimpleValue(text string) (ok bool) {
	if !f.isBlock {
		f.text, ok = plainyaml.Read(f.value.in(text))
		return ok
	}
	return readSimpleFields(text, f.children) && f.children[len(f.children)-1].lines.End == f.lines.End
}

func leadingSpaces(text string) int {
	return len(text) - len(strings.TrimLeft(text, " "))
}
