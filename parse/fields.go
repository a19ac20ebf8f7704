package parse

import (
	"slices"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/markdown"
)

// A field is one key of frontmatter, with its place and, once read, its value.
type field struct {
	key string
	// lines covers the key and the value.
	lines, value Span
	// isBlock is true when the value starts on the line after the key.
	isBlock bool
	// isRagged is true when the value goes on in a line that is not indented.
	isRagged bool
	// isInBraces is true for a key of a mapping such as {a: b}. Its spans are those of the whole mapping.
	isInBraces bool
	// isMapping is true when YAML reads the value as a mapping.
	isMapping bool

	text     string
	items    []string
	children []field
}

func (f field) isEmpty() bool {
	return f.text == "" && len(f.items) == 0 && len(f.children) == 0 && !f.isMapping
}

// list reads a YAML list, or text such as "a, b".
func (f field) list() []string {
	items := f.items
	if items == nil && f.text != "" {
		items = strings.FieldsFunc(strings.Trim(f.text, "[]"), func(r rune) bool { return strings.ContainsRune(",，、", r) })
	}
	var list []string
	for _, item := range items {
		if item = strings.Trim(item, " \t\n\"'"); item != "" {
			list = append(list, item)
		}
	}
	return list
}

// findField returns the last field with the key, as lenient YAML readers do.
func findField(fields []field, key string) *field {
	var last *field
	for i := range fields {
		if len(fields[i].key) == len(key) && strings.EqualFold(fields[i].key, key) {
			last = &fields[i]
		}
	}
	return last
}

// splitFields finds the keys of a block by their indentation alone, so that it
// works where YAML does not. It stops where prose starts, and returns that offset.
func splitFields(text string, block Span, closed bool) (fields []field, end int) {
	const deepest = 3
	return splitLevel(text, block, closed, deepest)
}

func splitLevel(text string, block Span, closed bool, levels int) (fields []field, end int) {
	const usualKeys = 4
	fields = make([]field, 0, usualKeys)
	margin, afterBlank := -1, false
	// Keys down to the closing line show that the prose before them is part of a value.
	lines := strings.TrimSpace(text[block.Start:block.End])
	lastKey, _ := cutKey(strings.TrimSpace(lines[strings.LastIndexByte(lines, '\n')+1:]))
	wraps := func(afterBlank bool) bool { return closed && (!afterBlank || isKnownKey(lastKey)) }
	for end = block.Start; end < block.End; {
		line := Span{end, markdown.LineEnd(text[:block.End], end)}
		content := strings.TrimLeft(text[line.Start:line.End], " \t")
		indent := line.End - line.Start - len(content)
		content = strings.TrimRight(content, " \t")
		key, valueAt := cutKey(content)
		outermost := margin < 0 || indent <= margin
		switch {
		case content == "" && (closed || len(fields) == 0):
		case content == "":
			return withChildren(text, fields, levels), end
		case content[0] == '#' && outermost:
		case key != "" && outermost, isKnownKey(key) && fields[len(fields)-1].isPlainLine(text): // or a stray space before a key
			if outermost {
				margin = indent
			}
			value := Span{line.Start + indent + valueAt, line.Start + indent + len(content)}
			fields = append(fields, field{key: key, lines: Span{line.Start, value.End}, value: value})
		case len(fields) == 0, outermost && !fields[len(fields)-1].takes(content, wraps(afterBlank)):
			return withChildren(text, fields, levels), end
		default:
			last := &fields[len(fields)-1]
			last.extend(line.Start, line.Start+indent+len(content))
			last.isRagged = last.isRagged || outermost && markdown.ListMarker(content) == 0
		}
		afterBlank = content == ""
		end = min(line.End+1, block.End)
	}
	return withChildren(text, fields, levels), end
}

// isPlainLine reports whether the value so far is unquoted text, in which YAML would allow no further key.
func (f *field) isPlainLine(text string) bool {
	return !f.isBlock && f.value.Start < f.value.End && strings.IndexByte(`|>"'[{&`, text[f.value.Start]) < 0
}

// takes reports whether a line that is not indented still belongs to the field's value.
func (f *field) takes(line string, wraps bool) bool {
	if markdown.ListMarker(line) > 0 {
		return f.isBlock || f.value.Start == f.value.End
	}
	return wraps
}

func (f *field) extend(lineStart, end int) {
	if f.value.Start == f.value.End {
		f.value.Start, f.isBlock = lineStart, true
	}
	f.value.End, f.lines.End = end, end
}

func withChildren(text string, fields []field, levels int) []field {
	for i := range fields {
		if parent := &fields[i]; parent.isBlock && levels > 1 && !isProse(parent.key) {
			parent.children, _ = splitLevel(text, parent.value, true, levels-1)
		}
	}
	return fields
}

// isProse reports whether a key's value is free text, in which no character is syntax.
func isProse(key string) bool {
	return strings.EqualFold(key, "name") || strings.EqualFold(key, "description")
}

func isKnownKey(key string) bool {
	return isProse(key) || isRead(key) || slices.Contains([]string{"type", "id", "priority", "modified"}, key)
}

// cutKey returns the key that starts a line, and the offset of its value.
func cutKey(line string) (key string, valueAt int) {
	const mostWords = 3
	key, rest, found := strings.Cut(line, ":")
	key = strings.Trim(key, "\"' ")
	isSpaced := rest == "" || rest[0] == ' ' || rest[0] == '\t'
	if !found || !isSpaced && !isKnownKey(key) {
		return "", 0
	}
	if strings.ContainsAny(key, "[]{}()*`#,") || strings.HasPrefix(key, "-") || strings.Count(key, " ") >= mostWords {
		return "", 0
	}
	return key, len(line) - len(strings.TrimLeftFunc(rest, unicode.IsSpace))
}
