package markdown

import (
	"slices"
	"strings"
)

func (s *scanner) openBracket(line string, start int) int {
	if pointer, ok := wikilink(line, start); ok {
		s.add(pointer)
		return pointer.Span.End
	}
	// Only the innermost brackets can still become a link.
	const deepest = 32
	if len(s.brackets) == deepest {
		s.brackets = slices.Delete(s.brackets, 0, deepest/2)
	}
	s.brackets = append(s.brackets, start)
	return start + 1
}

func wikilink(line string, start int) (Pointer, bool) {
	if !strings.HasPrefix(line[start:], "[[") {
		return Pointer{}, false
	}
	inner := Span{start + 2, min(len(line), start+longestTarget)}
	length := strings.IndexAny(inner.In(line), "[]`")
	if length <= 0 {
		return Pointer{}, false
	}
	inner.End = inner.Start + length
	rest := line[inner.End:]
	if !strings.HasPrefix(rest, "]]") || strings.HasPrefix(rest, "]](") {
		return Pointer{}, false
	}
	pointer := Pointer{Syntax: Wikilink, Span: Span{start, inner.End + 2}, Target: trim(line, inner)}
	pointer.Doubtful = line[inner.Start] == ' ' // as in the shell's [[ -f x ]]
	if target, _, aliased := strings.Cut(inner.In(line), "|"); aliased {
		pointer.Label = trim(line, Span{inner.Start + len(target) + 1, inner.End})
		pointer.Target = trim(line, Span{inner.Start, inner.Start + len(strings.TrimSuffix(target, `\`))})
	}
	return pointer, true
}

func (s *scanner) closeBracket(line string, closer int) int {
	if len(s.brackets) == 0 {
		return closer + 1
	}
	open := s.brackets[len(s.brackets)-1]
	s.brackets = s.brackets[:len(s.brackets)-1]
	label := Span{open + 1, closer}
	isImage := open > 0 && line[open-1] == '!'

	if target, end, ok := destination(line, closer+1); ok {
		// A file name in a link's text is not a second pointer.
		for len(s.Pointers) > 0 && s.Pointers[len(s.Pointers)-1].Span.Start > open {
			s.Pointers = s.Pointers[:len(s.Pointers)-1]
		}
		if !isImage && namesMarkdown(target.In(line)) {
			s.add(Pointer{Syntax: Link, Span: Span{open, end}, Label: label, Target: target})
		}
		s.settled = end
		return end
	}
	if !s.mayDefine || closer-open > longestTarget {
		return closer + 1
	}
	name, end := label, closer+1
	if rest := line[end:min(len(line), end+longestTarget)]; strings.HasPrefix(rest, "[") {
		if length := strings.IndexAny(rest[1:], "[]"); length >= 0 && rest[1+length] == ']' {
			if length > 0 {
				name = Span{end + 1, end + 1 + length}
			}
			end += length + 2
		}
	}
	if !isImage {
		if s.unbound == nil {
			s.unbound = map[Span]bool{}
		}
		s.unbound[Span{open, end}] = true
		s.add(Pointer{Syntax: Link, Span: Span{open, end}, Label: label, Target: name})
	}
	return end
}

// destination reads `(target "title")` at start. Unlike CommonMark, it allows bare spaces.
func destination(line string, start int) (target Span, end int, ok bool) {
	if start >= len(line) || line[start] != '(' {
		return Span{}, 0, false
	}
	const deepest = 3
	depth, angled := 0, false
	for i := start; i < min(len(line), start+longestTarget) && depth <= deepest; i++ {
		switch c := line[i]; {
		case c == '\\':
			i += escapeLength(line, i) - 1
		case angled:
			angled = c != '>' && c != '<'
		case c == '<' && i == start+1:
			angled = true
		case c == '(':
			depth++
		case c == ')':
			if depth--; depth == 0 {
				return withoutTitle(line, Span{start + 1, i}), i + 1, true
			}
		}
	}
	return Span{}, 0, false
}

func withoutTitle(text string, span Span) Span {
	span = trim(text, span)
	written := span.In(text)
	if length := strings.IndexByte(written, '>'); length > 0 && written[0] == '<' && (length+1 == len(written) || written[length+1] == ' ') {
		return Span{span.Start + 1, span.Start + length}
	}
	for _, marks := range [...]string{` ""`, ` ''`, ` ()`} {
		if at := strings.Index(written, marks[:2]); at >= 0 && strings.HasSuffix(written, marks[2:]) {
			return trim(text, Span{span.Start, span.Start + at})
		}
	}
	return span
}

// definition records a line of the form `[label]: target`.
func (s *scanner) definition(start int) bool {
	line := s.text[start:s.line.End]
	if !s.mayDefine || line[0] != '[' || strings.HasPrefix(line, "[^") || start-s.line.Start > 3 {
		return false
	}
	label, rest, _ := strings.Cut(line[1:], "]:")
	target := withoutTitle(s.text, Span{s.line.End - len(rest), s.line.End})
	spaced := strings.Contains(target.In(s.text), " ") && s.text[target.Start-1] != '<'
	isEscaped := (len(label)-len(strings.TrimRight(label, `\`)))%2 == 1
	if target.Start == target.End || spaced || isEscaped || strings.ContainsAny(label, "[]") {
		return false
	}
	if s.definitions == nil {
		s.definitions = map[string]Span{}
	}
	if _, known := s.definitions[definitionKey(label)]; !known {
		s.definitions[definitionKey(label)] = target
	}
	s.Definitions = append(s.Definitions, s.line)
	return true
}

func definitionKey(label string) string {
	return strings.ToLower(strings.Join(strings.Fields(label), " "))
}

// bindDefinitions gives reference-style links their targets, and drops the brackets that were only text.
func (s *scanner) bindDefinitions() {
	if s.unbound == nil {
		return
	}
	bound := s.Pointers[:0]
	for _, pointer := range s.Pointers {
		if s.unbound[pointer.Span] {
			pointer.Target = s.definitions[definitionKey(pointer.Target.In(s.text))]
			if !namesMarkdown(pointer.Target.In(s.text)) {
				continue
			}
			for len(bound) > 0 && bound[len(bound)-1].Span.Start > pointer.Span.Start {
				bound = bound[:len(bound)-1]
			}
		}
		bound = append(bound, pointer)
	}
	s.Pointers = bound
}
