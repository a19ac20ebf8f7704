package sentence

import (
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
)

// OneLine puts text on one line. It also drops control characters, which would make a file binary or reach a terminal.
func OneLine(text string) string {
	printable := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
	return textfile.OneLine(printable)
}

// Normalize returns a form of text that ignores letter case, spacing, emphasis, backticks and a final full stop.
// Two sentences with one normal form have the same wording.
func Normalize(text string) string {
	unmarked := strings.Map(func(r rune) rune {
		if r == '`' || r == '*' {
			return -1
		}
		return r
	}, words.Fold(text))
	return strings.TrimRight(OneLine(unmarked), ". 。")
}

// CutReason splits a sentence at "because". If it cannot do so safely, the claim is the whole sentence.
func CutReason(sentence string) (claim, reason string) {
	claim, reason, _ = strings.Cut(sentence, " because ")
	claim = strings.TrimRight(claim, " ,;—–-")
	if claim == "" || !IsBalanced(claim) {
		return sentence, ""
	}
	lastWord := claim[strings.LastIndexByte(claim, ' ')+1:]
	switch strings.ToLower(lastWord) {
	case "not", "only", "just": // "not because …" does not give the reason
		return sentence, ""
	}
	if strings.HasPrefix(reason, "of ") {
		reason = "because " + reason
	}
	return claim, reason
}

// Claim returns a sentence without its reason.
func Claim(sentence string) string {
	claim, _ := CutReason(sentence)
	return claim
}

// IsBalanced reports whether text closes every bracket and code span that it opens.
func IsBalanced(text string) bool {
	opened := strings.Count(text, "(") + strings.Count(text, "[") + strings.Count(text, "{")
	closed := strings.Count(text, ")") + strings.Count(text, "]") + strings.Count(text, "}")
	return opened <= closed && strings.Count(text, "`")%2 == 0
}
