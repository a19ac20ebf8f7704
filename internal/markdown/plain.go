package markdown

import (
	"html"
	"strings"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// longestPlain bounds the work of Plain. Names and descriptions are far shorter.
const longestPlain = 2048

// Plain returns the words of a short piece of inline Markdown, on one line and without markup.
func Plain(text string) string {
	text = textfile.Head(text, longestPlain)
	if !strings.ContainsAny(text, "\\`<[*_~&") {
		return textfile.OneLine(text)
	}
	stripper := markupStripper{text: text, closers: map[int]int{}}
	var plain strings.Builder
	for i := 0; i < len(text); {
		shown, next := stripper.read(i)
		plain.WriteString(shown)
		i = next
	}
	return textfile.OneLine(plain.String())
}

// A markupStripper reads one piece of text or markup at a time. Each of its methods
// returns what a reader sees of the piece at start, and the offset of the next piece.
type markupStripper struct {
	text      string
	backticks backticks
	// closers maps the start of the markup that closes an open link or emphasis to its end.
	closers map[int]int
}

func (m *markupStripper) read(start int) (shown string, next int) {
	if end, isCloser := m.closers[start]; isCloser {
		return "", end
	}
	switch m.text[start] {
	case '\\':
		next = start + escapeLength(m.text, start)
		return m.text[next-1 : next], next
	case '`':
		return m.readCodeSpan(start)
	case '<':
		return m.readTag(start)
	case '&':
		return m.readEntity(start)
	case '[':
		return m.readLink(start)
	case '*', '_', '~':
		return m.readEmphasis(start)
	default:
		return m.text[start : start+1], start + 1
	}
}

func (m *markupStripper) readCodeSpan(start int) (shown string, next int) {
	content, end, isClosed := m.backticks.codeSpanAt(m.text, start)
	if !isClosed {
		return m.text[start:end], end
	}
	return content.In(m.text), end
}

// readTag removes comments and line breaks. Any other tag is more likely a placeholder, such as <date>.
func (m *markupStripper) readTag(start int) (shown string, next int) {
	rest := m.text[start:]
	if length := strings.Index(rest, "-->"); length > 0 && strings.HasPrefix(rest, "<!--") {
		return "", start + length + len("-->")
	}
	if tag, _, isClosed := strings.Cut(rest[1:], ">"); isClosed && strings.TrimRight(tag, "/ ") == "br" {
		return " ", start + len(tag) + len("<>")
	}
	return "<", start + 1
}

func (m *markupStripper) readEntity(start int) (shown string, next int) {
	const longestEntity = len("&hellip;")
	entity, _, isClosed := strings.Cut(textfile.Head(m.text[start:], longestEntity), ";")
	if !isClosed || strings.ContainsAny(entity[1:], " &`[*\\") {
		return "&", start + 1
	}
	return html.UnescapeString(entity + ";"), start + len(entity) + len(";")
}

func (m *markupStripper) readLink(start int) (shown string, next int) {
	if link, ok := wikilinkAt(m.text, start); ok && !link.Doubtful {
		if link.Label == (Span{}) {
			return link.Target.In(m.text), link.Span.End
		}
		return link.Label.In(m.text), link.Span.End
	}
	length := strings.IndexAny(m.text[start+1:], "[]")
	closer := start + 1 + length
	if length < 0 || m.text[closer] != ']' {
		return "[", start + 1
	}
	_, end, isLink := destinationAt(m.text, closer+1)
	if !isLink {
		return "[", start + 1
	}
	m.closers[closer] = end
	return "", start + 1
}

// readEmphasis is stricter than CommonMark, because notes are full of names such as __init__ and globs such as *.md.
func (m *markupStripper) readEmphasis(start int) (shown string, next int) {
	text := m.text
	next = start + runLength(text, start, text[start])
	mark := text[start:next]
	length := strings.Index(text[next:], mark)
	if length <= 0 {
		return mark, next
	}
	closer := next + length
	end := closer + len(mark)
	if text[next] == ' ' || strings.IndexByte(` \`, text[closer-1]) >= 0 {
		return mark, next
	}

	startsWord := start == 0 || strings.IndexByte(" ([", text[start-1]) >= 0
	endsWord := end == len(text) || strings.IndexByte(" )].,:;!?", text[end]) >= 0
	isSingle := mark == "*" || mark == "_"
	isItalic := isSingle && startsWord && endsWord
	isBoldOrStruck := mark == "**" || mark == "***" || mark == "~~"
	if !isItalic && !isBoldOrStruck {
		return mark, next
	}
	m.closers[closer] = end
	return "", next
}
