package naming

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
)

// wordsSurelyKept is how many of its words a file name has at least. Later ones may be cut off.
const wordsSurelyKept = 5

var (
	contrastsAsNot = strings.NewReplacer(" rather than ", " not ", " instead of ", " not ")

	// prefixWords mean nothing without the word that follows them.
	prefixWords   = []string{"before", "after", "until", "unless", "only", "except", "over", "under"}
	auxiliaries   = []string{"is", "are", "was", "were", "must", "should", "may", "can", "shall", "will"}
	clauseOpeners = []string{"that", "which", "who", "and", "but", "or", "they", "it"}
)

// FileWords returns the words of a claim that make a file name, the most needed first.
// Words that belong together, such as "opt-in" and "before-deploy", are one element, so that no cut parts them.
func FileWords(claim string) []string {
	language := words.Detect(textfile.Head(claim, openingBytes))
	clause := textfile.Head(firstClause(claim), sentence.MaxBytes)
	all := hyphenatedWords(contrastsAsNot.Replace(clause))

	var (
		chosen []string
		// prefix collects words such as "never-" until the word that they govern comes.
		prefix string
		// movesToFront is set when the next word would be cut off, and the name would lie without it.
		movesToFront bool
	)
	for i, word := range all {
		if len(chosen) >= wordsSurelyKept && reversesMainVerb(all, i) {
			movesToFront = true
		}
		switch {
		case sentence.IsNegation(word) || slices.Contains(prefixWords, word):
			prefix += word + "-"
		case !namesSubject(word, language):
		case movesToFront:
			chosen = slices.Insert(chosen, 0, prefix+word)
			prefix = ""
			movesToFront = false
		default:
			chosen = append(chosen, prefix+word)
			prefix = ""
		}
	}
	if prefix != "" {
		chosen = append(chosen, strings.TrimSuffix(prefix, "-"))
	}
	return chosen
}

// reversesMainVerb is true of the "never" in "… must never be logged", but not of the "not" in
// "… that are not logged". At least two words must come before the one at index.
func reversesMainVerb(all []string, index int) bool {
	return reverses(all[index]) &&
		slices.Contains(auxiliaries, all[index-1]) &&
		!slices.Contains(clauseOpeners, all[index-2])
}

func namesSubject(word string, language words.Language) bool {
	switch {
	case word == "out" || word == "off": // stop words, but "opt out" is not "opt"
		return true
	case sentence.IsFiller(word):
		return false
	default:
		return len(word) == 1 || !language.IsStop(word)
	}
}

// hyphenatedWords is like [sentence.Words], but keeps together the words that a hyphen joins.
func hyphenatedWords(text string) []string {
	text = sentence.SpellOutNot(text)
	var found []string
	previousEnd := 0
	for start, word := range words.Split(text) {
		if len(found) > 0 && text[previousEnd:start] == "-" {
			found[len(found)-1] += "-" + words.Fold(word)
		} else {
			found = append(found, words.Fold(word))
		}
		previousEnd = start + len(word)
	}
	return found
}
