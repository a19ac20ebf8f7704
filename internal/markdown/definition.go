package markdown

import "strings"

// A reference-style link, such as "[Deploy][d]", takes its target from a definition, such as "[d]: deploy.md".
// The definition may come later in the text, so the scanner first records both, and joins them at the end.

// definitionNameAfter returns the name of the definition that a link with this label uses, and the link's end.
// That is the label itself for "[label]" and "[label][]", and "name" for "[label][name]".
func definitionNameAfter(text string, label Span) (name Span, end int) {
	end = label.End + len("]")
	rest, hasSecondBracket := strings.CutPrefix(text[end:min(len(text), end+longestTarget)], "[")
	if !hasSecondBracket {
		return label, end
	}
	length := strings.IndexAny(rest, "[]")
	switch {
	case length < 0 || rest[length] != ']':
		return label, end
	case length == 0:
		return label, end + len("[]")
	default:
		return Span{Start: end + 1, End: end + 1 + length}, end + length + len("[]")
	}
}

// addUndefinedLink records bracketed text that is a link if a definition for it turns up.
func (s *scanner) addUndefinedLink(link Pointer) {
	if s.awaitingDefinition == nil {
		s.awaitingDefinition = map[Span]bool{}
	}
	s.awaitingDefinition[link.Span] = true
	s.addPointer(link)
}

// readDefinition records a line "[label]: target" whose bracket is at start, and reports whether it is one.
func (s *scanner) readDefinition(start int) bool {
	line := s.text[start:s.line.End]
	isFootnote := strings.HasPrefix(line, "[^")
	if !s.mayHaveDefinitions() || isFootnote || start-s.line.Start >= codeIndent {
		return false
	}
	label, rest, _ := strings.Cut(line[1:], "]:")
	target := withoutTitle(s.text, Span{Start: s.line.End - len(rest), End: s.line.End})
	isProse := strings.Contains(target.In(s.text), " ") && s.text[target.Start-1] != '<'
	backslashes := len(label) - len(strings.TrimRight(label, `\`))
	isBracketEscaped := backslashes%2 == 1
	if target.IsEmpty() || isProse || isBracketEscaped || strings.ContainsAny(label, "[]") {
		return false
	}

	if s.definedTargets == nil {
		s.definedTargets = map[string]Span{}
	}
	key := definitionKey(label)
	if _, isDefined := s.definedTargets[key]; !isDefined {
		s.definedTargets[key] = target
	}
	s.Definitions = append(s.Definitions, s.line)
	return true
}

// definitionKey makes labels equal that differ only in letter case and white space.
func definitionKey(label string) string {
	return strings.ToLower(strings.Join(strings.Fields(label), " "))
}

// bindDefinitions gives reference-style links their targets, and drops the brackets that were only text.
func (s *scanner) bindDefinitions() {
	if s.awaitingDefinition == nil {
		return
	}
	kept := s.Pointers[:0]
	for _, pointer := range s.Pointers {
		if s.awaitingDefinition[pointer.Span] {
			pointer.Target = s.definedTargets[definitionKey(pointer.Target.In(s.text))]
			if !mayNameMarkdown(pointer.Target.In(s.text)) {
				continue
			}
			kept = dropPointersAfter(kept, pointer.Span.Start)
		}
		kept = append(kept, pointer)
	}
	s.Pointers = kept
}
