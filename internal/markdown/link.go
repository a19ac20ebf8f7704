package markdown

import (
	"path"
	"slices"
	"strings"
)

// readOpeningBracket reads a wikilink at start, or else remembers a bracket that may start a link.
func (s *scanner) readOpeningBracket(text string, start int) int {
	if link, ok := wikilinkAt(text, start); ok {
		s.addPointer(link)
		return link.Span.End
	}
	// Only the innermost brackets can still become a link, so the outer ones may be forgotten.
	const mostOpen = 32
	if len(s.openBrackets) == mostOpen {
		s.openBrackets = slices.Delete(s.openBrackets, 0, mostOpen/2)
	}
	s.openBrackets = append(s.openBrackets, start)
	return start + 1
}

// wikilinkAt reads "[[target]]" or "[[target|alias]]" at start.
func wikilinkAt(text string, start int) (Pointer, bool) {
	if !strings.HasPrefix(text[start:], "[[") {
		return Pointer{}, false
	}
	innerStart := start + len("[[")
	length := strings.IndexAny(text[innerStart:min(len(text), start+longestTarget)], "[]`")
	if length <= 0 {
		return Pointer{}, false
	}
	inner := Span{Start: innerStart, End: innerStart + length}
	rest := text[inner.End:]
	if !strings.HasPrefix(rest, "]]") || strings.HasPrefix(rest, "]](") {
		return Pointer{}, false
	}
	link := Pointer{
		Syntax:   Wikilink,
		Span:     Span{Start: start, End: inner.End + len("]]")},
		Target:   trim(text, inner),
		Doubtful: text[inner.Start] == ' ', // as in the shell's [[ -f x ]]
	}
	if target, _, hasAlias := strings.Cut(inner.In(text), "|"); hasAlias {
		link.Label = trim(text, Span{Start: inner.Start + len(target) + len("|"), End: inner.End})
		// In a table, the bar is escaped.
		target = strings.TrimSuffix(target, `\`)
		link.Target = trim(text, Span{Start: inner.Start, End: inner.Start + len(target)})
	}
	return link, true
}

// readClosingBracket reads the rest of the link whose text the bracket at closer ends, if it is a link.
func (s *scanner) readClosingBracket(text string, closer int) int {
	if len(s.openBrackets) == 0 {
		return closer + 1
	}
	opener := s.openBrackets[len(s.openBrackets)-1]
	s.openBrackets = s.openBrackets[:len(s.openBrackets)-1]
	label := Span{Start: opener + 1, End: closer}
	isImage := opener > 0 && text[opener-1] == '!'

	if target, end, ok := destinationAt(text, closer+1); ok {
		s.Pointers = dropPointersAfter(s.Pointers, opener)
		if !isImage && s.mayNameNote(target.In(text)) {
			s.addPointer(Pointer{Syntax: Link, Span: Span{Start: opener, End: end}, Label: label, Target: target})
		}
		s.consumed = end
		return end
	}
	if !s.mayHaveDefinitions() || closer-opener > longestTarget {
		return closer + 1
	}
	name, end := definitionNameAfter(text, label)
	if !isImage {
		s.addUndefinedLink(Pointer{Syntax: Link, Span: Span{Start: opener, End: end}, Label: label, Target: name})
	}
	return end
}

// mayNameNote is like mayNameMarkdown, but also accepts "next.js" if there is a topic named next.js.md.
func (s *scanner) mayNameNote(target string) bool {
	if mayNameMarkdown(target) {
		return true
	}
	file, _, _ := strings.Cut(target, "#")
	return HasOtherExtension(file) && s.NamesTopic != nil && s.NamesTopic(path.Base(file))
}

// dropPointersAfter removes the pointers inside a link's text. A file name there is not a second pointer.
func dropPointersAfter(pointers []Pointer, linkStart int) []Pointer {
	for len(pointers) > 0 && pointers[len(pointers)-1].Span.Start > linkStart {
		pointers = pointers[:len(pointers)-1]
	}
	return pointers
}

// destinationAt reads `(target "title")` at start. Unlike CommonMark, it allows spaces in the target.
func destinationAt(text string, start int) (target Span, end int, ok bool) {
	if !strings.HasPrefix(text[start:], "(") {
		return Span{}, 0, false
	}
	const deepestNesting = 3
	depth, inAngleBrackets := 0, false
	for i := start; i < min(len(text), start+longestTarget) && depth <= deepestNesting; i++ {
		c := text[i]
		switch {
		case c == '\\':
			i += escapeLength(text, i) - 1
		case inAngleBrackets:
			inAngleBrackets = c != '>' && c != '<'
		case c == '<' && i == start+1:
			inAngleBrackets = true
		case c == '(':
			depth++
		case c == ')' && depth == 1:
			return withoutTitle(text, Span{Start: start + 1, End: i}), i + 1, true
		case c == ')':
			depth--
		}
	}
	return Span{}, 0, false
}

// withoutTitle returns the target of a destination, without its title and angle brackets.
func withoutTitle(text string, destination Span) Span {
	destination = trim(text, destination)
	written := destination.In(text)
	if inner, isAngled := strings.CutPrefix(written, "<"); isAngled {
		target, rest, isClosed := strings.Cut(inner, ">")
		endsTarget := rest == "" || rest[0] == ' '
		if isClosed && endsTarget {
			return Span{Start: destination.Start + 1, End: destination.Start + 1 + len(target)}
		}
	}
	for _, title := range [...]struct{ opener, closer string }{{` "`, `"`}, {` '`, `'`}, {` (`, `)`}} {
		if !strings.HasSuffix(written, title.closer) {
			continue
		}
		if length := strings.Index(written, title.opener); length >= 0 {
			return trim(text, Span{Start: destination.Start, End: destination.Start + length})
		}
	}
	return destination
}
