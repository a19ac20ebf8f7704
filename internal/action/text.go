package action

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/words"
)

// Text is prose that is ready to be searched for phrases.
type Text string

// NewText puts prose in lower case, with spaces for the hyphens and underscores that join words.
func NewText(prose string) Text {
	return Text(strings.Map(func(r rune) rune {
		if r == '-' || r == '_' {
			return ' '
		}
		return unicode.ToLower(r)
	}, prose))
}

// CountIn returns how often a text names the action.
func (a Action) CountIn(text Text) int {
	phrases := phrasesOf(a)
	if !text.has(phrases) { // this is the usual case, and spares the search for other meanings
		return 0
	}
	count := 0
	for range text.without(otherMeaningsOf(a)).find(phrases) {
		count++
	}
	return count
}

// StatesRule reports whether a text has a word such as "never" or "always".
func StatesRule(text Text) bool {
	return text.has(ruleWords)
}

// IsGuideTitle reports whether a title names nothing but actions and a kind of
// document, as "Commit conventions", "Testing and linting" and "Git workflow" do.
func IsGuideTitle(title Text) bool {
	for _, a := range requestable {
		title = title.without(phrasesOf(a))
	}
	for _, a := range onlyPerformed {
		title = title.without(phrasesOf(a))
	}
	return !strings.ContainsFunc(string(title.without(guideWords)), unicode.IsLetter)
}

// NamesGit reports whether a text has the word "Git".
func NamesGit(text Text) bool {
	return text.has("git")
}

func (t Text) has(phrases string) bool {
	for range t.find(phrases) {
		return true
	}
	return false
}

// without returns the text with spaces in place of the phrases.
func (t Text) without(phrases string) Text {
	blanked := []byte(t)
	for start, end := range t.find(phrases) {
		for i := start; i < end; i++ {
			blanked[i] = ' '
		}
	}
	return Text(blanked)
}

// find yields the start and end of each place where the text has one of a list of phrases.
func (t Text) find(phrases string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for phrase := range strings.SplitSeq(phrases, ",") {
			start, end := t.next(phrase, 0)
			for start >= 0 {
				if !yield(start, end) {
					return
				}
				start, end = t.next(phrase, end)
			}
		}
	}
}

// next returns the first place, from an offset on, where a phrase stands as whole words. start is -1 if there is none.
func (t Text) next(phrase string, from int) (start, end int) {
	phrase, isPrefix := strings.CutSuffix(phrase, "*")
	for text := string(t); phrase != ""; from = end {
		offset := strings.Index(text[from:], phrase)
		if offset < 0 {
			break
		}
		start, end = from+offset, from+offset+len(phrase)
		if isPrefix {
			end = len(text) - len(strings.TrimLeftFunc(text[end:], words.IsSpacedLetter))
		}
		if standsAlone(text[:start], phrase, text[end:]) {
			return start, end
		}
	}
	return -1, -1
}

// standsAlone reports whether a phrase is not part of a longer word. In a script without spaces, that cannot be seen.
func standsAlone(before, phrase, after string) bool {
	continuesBefore := startsWithLetter(phrase) && endsWithLetter(before)
	continuesAfter := startsWithLetter(after) || startsWithNumber(after)
	mayContinue := endsWithLetter(phrase)
	if mayContinue && continuesAfter {
		return false
	}
	return !continuesBefore
}

func startsWithLetter(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return words.IsSpacedLetter(r)
}

func endsWithLetter(text string) bool {
	r, _ := utf8.DecodeLastRuneInString(text)
	return words.IsSpacedLetter(r)
}

// startsWithNumber recognises what follows the word in "PR #12", which cites one pull request and is not about them.
func startsWithNumber(text string) bool {
	text = strings.TrimPrefix(strings.TrimPrefix(text, " "), "#")
	return text != "" && '0' <= text[0] && text[0] <= '9'
}
