package rank

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/topictext"
	"github.com/claude-memories/claude-memories/internal/words"
)

// Declared lists those of a topic's declared keywords and patterns that a task has.
type Declared struct {
	Keywords, Patterns []string
}

// Any reports whether the task has anything that the topic declares.
func (d Declared) Any() bool { return len(d.Keywords)+len(d.Patterns) > 0 }

func (q *query) declaredBy(text topictext.Text) Declared {
	var declared Declared
	for _, keyword := range text.Keywords {
		if q.hasKeyword(keyword) {
			declared.Keywords = append(declared.Keywords, keyword)
		}
	}
	for _, pattern := range text.Patterns {
		if q.hasPattern(pattern) {
			declared.Patterns = append(declared.Patterns, pattern)
		}
	}
	return declared
}

// hasKeyword reports whether the task has a keyword as it is written, or each of its words in some inflection.
func (q *query) hasKeyword(keyword string) bool {
	keyword = words.Fold(keyword)
	if hasPhrase(q.folded, keyword) {
		return true
	}
	// Splitting into words would take "c++" for "c", and "#42" for any 42.
	if strings.ContainsAny(keyword, "+#") || !strings.ContainsFunc(keyword, unicode.IsLetter) {
		return false
	}
	for _, word := range words.Split(keyword) {
		if _, found := q.indexOf[q.language.Stem(word)]; !found {
			return false
		}
	}
	return true
}

// hasPattern reports whether the task has a pattern such as "incident_response".
// As in the kernel, one of its words is enough, but here that word must be a rare one.
func (q *query) hasPattern(pattern string) bool {
	for _, word := range words.Split(words.Fold(pattern)) {
		index, found := q.indexOf[q.language.Stem(word)]
		if found && q.terms[index].weight > defaultWeights.generalWord {
			return true
		}
	}
	return q.hasKeyword(pattern)
}

// hasPhrase reports whether text has phrase, and not just as part of a longer word.
func hasPhrase(text, phrase string) bool {
	for from := 0; phrase != ""; {
		offset := strings.Index(text[from:], phrase)
		if offset < 0 {
			break
		}
		start := from + offset
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[start+len(phrase):])
		standsAlone := !words.IsSpacedLetter(before) && !words.IsSpacedLetter(after)
		if standsAlone || words.IsUnspaced(phrase) {
			return true
		}
		from = start + 1
	}
	return false
}
