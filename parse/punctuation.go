package parse

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// This file knows the punctuation with which people join the parts of an entry.

const (
	// descriptionOpeners are the characters that stand between a link and its description.
	descriptionOpeners = "—–-:：(（"
	// entryDividers are the characters that stand between entries on one line.
	entryDividers = "·•|;,/、；，"
)

// arrowSeparators stand between the name and the description, in the words before an arrow.
var arrowSeparators = []string{" — ", " -- ", " – ", " - ", "——", "—"}

// splitName cuts text at the earliest of the separators.
func splitName(text string, separators ...string) (name, description string) {
	nameEnd, descriptionStart := len(text), len(text)
	for _, separator := range separators {
		if at := strings.Index(text, separator); at >= 0 && at < nameEnd {
			nameEnd, descriptionStart = at, at+len(separator)
		}
	}
	name = strings.TrimRight(strings.TrimSpace(text[:nameEnd]), ":：")
	return name, trimJoiners(strings.TrimSpace(text[descriptionStart:]))
}

// trimJoiners removes the punctuation that joined a description to its entry. If no word is left, it returns "".
func trimJoiners(text string) string {
	text = strings.TrimRight(text, entryDividers+" ")
	for _, joiner := range [...]string{"——", "—", "–", "-- ", "- ", ":", "：", "→", "->", "·", "|", ",", ". "} {
		if rest, ok := strings.CutPrefix(text, joiner); ok {
			text = strings.TrimSpace(rest)
			break
		}
	}
	if strings.HasPrefix(text, "(") && strings.IndexByte(text, ')') == len(text)-1 {
		text = text[1 : len(text)-1]
	}
	if !hasWords(text) {
		return ""
	}
	return text
}

// isDecoration reports whether text is only emphasis, symbols, a check box or a tag such as "[project]".
func isDecoration(text string) bool {
	return !hasWords(withoutTag(strings.TrimLeft(text, "#*_` ")))
}

// withoutTag removes a tag, such as "[project]" or "[x]", from the start of text.
func withoutTag(text string) string {
	const longestTag = 24
	tag, rest, isClosed := strings.Cut(textfile.Head(text, longestTag), "]")
	isLink := strings.HasPrefix(rest, "(")
	if !isClosed || !strings.HasPrefix(tag, "[") || isLink {
		return text
	}
	return strings.TrimLeft(text[len(tag)+len("]"):], "` ")
}

// isDescriptive is false for text that is only a date, a number or tags. The frontmatter then says more.
func isDescriptive(text string) bool {
	for word := range strings.FieldsSeq(text) {
		if word[0] != '#' && strings.ContainsFunc(word, unicode.IsLetter) {
			return true
		}
	}
	return false
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func startsWithAny(text, characters string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return text != "" && strings.ContainsRune(characters, first)
}

func endsWithAny(text, characters string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return text != "" && strings.ContainsRune(characters, last)
}
