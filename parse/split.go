package parse

import (
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/markdown"
)

// splitFields finds the keys of a block by their indentation alone, so that it works where YAML fails.
// It stops where prose starts, and returns that offset. isClosed says whether a "---" ends the block.
func splitFields(text string, block Span, isClosed bool) (fields []field, end int) {
	const deepestNesting = 3
	return splitLevel(text, block, isClosed, deepestNesting)
}

// splitLevel finds the outermost keys of a block, and those below them down to the given number of levels.
func splitLevel(text string, block Span, isClosed bool, levels int) (fields []field, end int) {
	const usualKeyCount = 4
	splitter := fieldSplitter{
		text:           text,
		isClosed:       isClosed,
		endsInKnownKey: endsInKnownKey(block.in(text)),
		fields:         make([]field, 0, usualKeyCount),
	}
	for end = block.Start; end < block.End; {
		line := Span{Start: end, End: markdown.LineEnd(text[:block.End], end)}
		if !splitter.addLine(line) {
			break
		}
		end = min(line.End+1, block.End)
	}
	for i := range splitter.fields {
		parent := &splitter.fields[i]
		if parent.isBlock && levels > 1 && !isProseKey(parent.key) {
			parent.children, _ = splitLevel(text, parent.value, true, levels-1)
		}
	}
	return splitter.fields, end
}

func endsInKnownKey(block string) bool {
	block = strings.TrimSpace(block)
	lastLine := block[strings.LastIndexByte(block, '\n')+1:]
	key, _ := cutKey(strings.TrimSpace(lastLine))
	return isKnownKey(key)
}

// A fieldSplitter sorts the lines of one level of a block into fields.
type fieldSplitter struct {
	text     string
	isClosed bool
	// endsInKnownKey shows that any prose before the block's last line is part of a value.
	endsInKnownKey bool

	fields []field
	// margin is the indentation of this level's keys.
	margin         int
	afterBlankLine bool
}

// addLine adds a line to the fields. It reports false if the line is prose, with which the body starts.
func (s *fieldSplitter) addLine(line Span) bool {
	indent := markdown.Indent(line.in(s.text))
	start := line.Start + indent
	content := strings.TrimRight(s.text[start:line.End], " \t")
	end := start + len(content)
	afterBlankLine := s.afterBlankLine
	s.afterBlankLine = content == ""

	key, valueOffset := cutKey(content)
	isOutermost := len(s.fields) == 0 || indent <= s.margin
	switch {
	case content == "":
		return s.isClosed || len(s.fields) == 0
	case isOutermost && content[0] == '#':
		// It is a comment.
	case key != "" && s.startsField(key, isOutermost):
		if isOutermost {
			s.margin = indent
		}
		lines, value := Span{Start: line.Start, End: end}, Span{Start: start + valueOffset, End: end}
		s.fields = append(s.fields, field{key: key, lines: lines, value: value})
	case !isOutermost:
		s.last().extend(line.Start, end)
	case len(s.fields) > 0 && s.continuesValue(content, afterBlankLine):
		s.last().extend(line.Start, end)
		s.last().isRagged = s.last().isRagged || markdown.ListMarker(content) == 0
	default:
		return false
	}
	return true
}

func (s *fieldSplitter) last() *field {
	return &s.fields[len(s.fields)-1]
}

// startsField reports whether a key belongs to this level. An indented key does if it is a known one, and
// follows unquoted text on one line. YAML allows no key there, so the indentation must be a slip.
func (s *fieldSplitter) startsField(key string, isOutermost bool) bool {
	if isOutermost {
		return true
	}
	last := s.last()
	isPlainText := !last.isBlock && !last.value.isEmpty() && !startsWithAny(last.value.in(s.text), `|>"'[{&`)
	return isPlainText && isKnownKey(key)
}

// continuesValue reports whether a line that is not indented, and has no key, still belongs to the last value.
func (s *fieldSplitter) continuesValue(content string, afterBlankLine bool) bool {
	if markdown.ListMarker(content) > 0 {
		return s.last().isBlock || s.last().value.isEmpty()
	}
	if afterBlankLine && !s.endsInKnownKey {
		return false
	}
	return s.isClosed
}

// extend adds a line to the field's value.
func (f *field) extend(lineStart, lineEnd int) {
	if f.value.isEmpty() {
		f.value.Start, f.isBlock = lineStart, true
	}
	f.value.End, f.lines.End = lineEnd, lineEnd
}

// cutKey returns the key that starts a line, and the offset of its value. For a line without a key it returns "".
func cutKey(line string) (key string, valueOffset int) {
	const mostWords = 3
	key, rest, hasColon := strings.Cut(line, ":")
	key = strings.Trim(key, "\"' ")
	if !hasColon {
		return "", 0
	}
	// People forget the space after the colon, but "https://" starts no key.
	hasSpace := rest == "" || rest[0] == ' ' || rest[0] == '\t'
	if !hasSpace && !isKnownKey(key) {
		return "", 0
	}
	if strings.ContainsAny(key, "[]{}()*`#,") || strings.HasPrefix(key, "-") || strings.Count(key, " ") >= mostWords {
		return "", 0
	}
	return key, len(line) - len(strings.TrimLeftFunc(rest, unicode.IsSpace))
}
