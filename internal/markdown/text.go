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
	var (
		plain strings.Builder
		ticks backticks
	)
	// closers maps the start of each pending closing mark to its end.
	closers := map[int]int{}
	for i := 0; i < len(text); {
		if end, ok := closers[i]; ok {
			i = end
			continue
		}
		shown, next := text[i:i+1], i+1
		switch text[i] {
		case '\\':
			next = i + escapeLength(text, i)
			shown = text[next-1 : next]
		case '`':
			content, end, ok := ticks.span(text, i)
			if shown, next = text[i:end], end; ok {
				shown = content.In(text)
			}
		case '<':
			if length := strings.Index(text[i:], "-->"); length > 0 && strings.HasPrefix(text[i:], "<!--") {
				shown, next = "", i+length+len("-->")
			} else if tag, _, closed := strings.Cut(text[i+1:], ">"); closed && strings.TrimRight(tag, "/ ") == "br" {
				shown, next = " ", i+len(tag)+len("<>")
			}
		case '&':
			if name, _, closed := strings.Cut(textfile.Head(text[i:], len("&hellip;")), ";"); closed && !strings.ContainsAny(name[1:], " &`[*\\") {
				shown, next = html.UnescapeString(name+";"), i+len(name)+1
			}
		case '[':
			shown, next = plainLink(text, i, closers)
		case '*', '_', '~':
			shown, next = plainEmphasis(text, i, closers)
		}
		plain.WriteString(shown)
		i = next
	}
	return textfile.OneLine(plain.String())
}

func plainLink(text string, start int, closers map[int]int) (shown string, next int) {
	if pointer, ok := wikilink(text, start); ok && !pointer.Doubtful {
		if pointer.Label == (Span{}) {
			pointer.Label = pointer.Target
		}
		return pointer.Label.In(text), pointer.Span.End
	}
	if length := strings.IndexAny(text[start+1:], "[]"); length >= 0 && text[start+1+length] == ']' {
		closer := start + 1 + length
		if _, end, ok := destination(text, closer+1); ok {
			closers[closer] = end
			return "", start + 1
		}
	}
	return "[", start + 1
}

func plainEmphasis(text string, start int, closers map[int]int) (shown string, next int) {
	next = start + runLength(text, start, text[start])
	mark := text[start:next]
	// Lone marks inside a word are arithmetic or identifiers, and __init__ is a name.
	bold := mark == "**" || mark == "***" || mark == "~~"
	italic := (mark == "*" || mark == "_") && (start == 0 || strings.IndexByte(" ([", text[start-1]) >= 0)
	length := strings.Index(text[next:], mark)
	if !bold && !italic || length <= 0 || text[next] == ' ' || strings.IndexByte(` \`, text[next+length-1]) >= 0 {
		return mark, next
	}
	end := next + length + len(mark)
	if italic && end < len(text) && strings.IndexByte(" )].,:;!?", text[end]) < 0 {
		return mark, next
	}
	closers[next+length] = end
	return "", next
}

// Escape makes one line of text safe to put in Markdown: it can open no link,
// comment, tag or emphasis. Its code spans stay as they are. Unescape undoes it.
func Escape(text string) string {
	var (
		escaped strings.Builder
		ticks   backticks
	)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '`':
			_, end, ok := ticks.span(text, i)
			if ok {
				escaped.WriteString(text[i:end])
			} else {
				escaped.WriteString(strings.Repeat("\\`", end-i))
			}
			i = end - 1
			continue
		case '[', ']', '*':
			escaped.WriteByte('\\')
		case '~':
			if strings.HasPrefix(text[i:], "~~") {
				escaped.WriteByte('\\')
			}
		case '<':
			if i+1 < len(text) && text[i+1] != ' ' && text[i+1] != '=' {
				escaped.WriteByte('\\')
			}
		case '\\':
			if i+1 == len(text) || isPunctuation(text[i+1]) {
				escaped.WriteByte('\\')
			}
		}
		escaped.WriteByte(text[i])
	}
	return escaped.String()
}

// Unescape removes the backslashes that escape punctuation outside code spans.
func Unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var (
		bare  strings.Builder
		ticks backticks
	)
	for i := 0; i < len(text); {
		end := i + 1
		switch text[i] {
		case '\\':
			end = i + escapeLength(text, i)
			i = end - 1
		case '`':
			_, end, _ = ticks.span(text, i)
		}
		bare.WriteString(text[i:end])
		i = end
	}
	return bare.String()
}

// Cells returns the cells of a table row, or nil if line is not one.
func Cells(line string) []Span {
	row := trim(line, Span{0, len(line)})
	if !strings.HasPrefix(row.In(line), "|") {
		return nil
	}
	var cells []Span
	start := row.Start + 1
	for i := start; i < row.End; i++ {
		if pointer, ok := wikilink(line, i); ok {
			i = pointer.Span.End - 1
		} else if line[i] == '|' && line[i-1] != '\\' {
			cells = append(cells, trim(line, Span{start, i}))
			start = i + 1
		}
	}
	if start < row.End {
		cells = append(cells, trim(line, Span{start, row.End}))
	}
	return cells
}
