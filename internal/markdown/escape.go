package markdown

import "strings"

// Escape makes one line of text safe to put in Markdown: it can open no link, comment,
// tag or emphasis. Its code spans stay as they are. [Unescape] undoes it.
func Escape(text string) string {
	var escaped strings.Builder
	var ticks backticks
	for i := 0; i < len(text); {
		if text[i] != '`' {
			if needsEscape(text[i], text[i+1:]) {
				escaped.WriteByte('\\')
			}
			escaped.WriteByte(text[i])
			i++
			continue
		}
		_, end, isClosed := ticks.codeSpanAt(text, i)
		if isClosed {
			escaped.WriteString(text[i:end])
		} else {
			escaped.WriteString(strings.Repeat("\\`", end-i))
		}
		i = end
	}
	return escaped.String()
}

// needsEscape reports whether Markdown could take c for syntax, given the text that follows it.
func needsEscape(c byte, following string) bool {
	switch c {
	case '[', ']', '*':
		return true
	case '~':
		return strings.HasPrefix(following, "~")
	case '<':
		return following != "" && following[0] != ' ' && following[0] != '='
	case '\\':
		return following == "" || isPunctuation(following[0])
	default:
		return false
	}
}

// Unescape removes the backslashes that escape punctuation outside code spans.
func Unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var unescaped strings.Builder
	var ticks backticks
	for start := 0; start < len(text); {
		end := start + 1
		switch text[start] {
		case '\\':
			end = start + escapeLength(text, start)
			start = end - 1
		case '`':
			_, end, _ = ticks.codeSpanAt(text, start)
		}
		unescaped.WriteString(text[start:end])
		start = end
	}
	return unescaped.String()
}
