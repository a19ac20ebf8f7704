package action

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/words"
)

// requestable lists the actions that a prompt can ask for. The others show only in what the agent does.
var requestable = []Action{
	Branch, Commit, Push, PullRequest, Review, Merge, Rebase, FileIssue, PickIssue,
	Test, Lint, Deploy, Release, Migrate, Delegate,
}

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

// RequestedBy returns the actions that a prompt asks for.
func RequestedBy(prompt string) []Action {
	var actions []Action
	for sentence := range strings.FieldsFuncSeq(prompt, endsSentence) {
		text := NewText(sentence)
		for _, a := range requestable {
			verbs := verbsFor(a)
			hasVerb := func() bool { return verbs == "" || text.count(verbs) > 0 }
			if a.CountIn(text) > 0 && hasVerb() {
				actions = appendNew(actions, a)
			}
		}
	}
	return actions
}

func endsSentence(r rune) bool { return strings.ContainsRune("\n?!。？！", r) }

// CountIn returns how often a text names the action.
func (a Action) CountIn(text Text) int {
	return text.count(phrasesOf(a))
}

func (t Text) count(phrases string) int {
	count := 0
	for phrase := range strings.SplitSeq(phrases, ",") {
		if phrase != "" {
			count += t.countPhrase(phrase)
		}
	}
	return count
}

func (t Text) countPhrase(phrase string) int {
	phrase, isPrefix := strings.CutSuffix(phrase, "*")
	count := 0
	for text, from := string(t), 0; ; {
		offset := strings.Index(text[from:], phrase)
		if offset < 0 {
			return count
		}
		before, after := text[:from+offset], text[from+offset+len(phrase):]
		endsWord := isPrefix || !startsWithLetter(after)
		standsAlone := !endsWithLetter(before) && endsWord && !startsWithNumber(after)
		if standsAlone || words.IsUnspaced(phrase) {
			count++
		}
		from += offset + len(phrase)
	}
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

// StatesRule reports whether a text has a word such as "never" or "always".
func StatesRule(text Text) bool {
	return text.count(ruleWords) > 0
}

// IsAllOf reports whether a title is about the action and nothing else, as "Commit conventions" is.
func (a Action) IsAllOf(title Text) bool {
	return a.CountIn(title)+title.count(guideWords) >= len(strings.Fields(string(title)))
}
