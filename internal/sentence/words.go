package sentence

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/words"
)

var (
	negations = []string{
		"no", "not", "never", "without", "cannot", "avoid", "nor", "neither",
		"не", "нет", "без", "никогда", "não", "nunca", "sem", "nicht", "kein", "keine", "pas", "jamais", "안", "못",
	}
	// contrasts rule out what follows them, as "from" does in "from Express to Fastify".
	contrasts = []string{"from", "instead", "than", "over"}
	// qualifiers are the stop words that turn one rule into another, and so cannot be dropped.
	qualifiers = []string{
		"before", "after", "until", "under", "above", "below", "more", "most", "few", "off", "up", "down", "out",
		"only", "or", "if", "unless", "except", "some", "can", "may", "might", "could", "maybe", "perhaps",
		"was", "were", "had",
	}
	// orderingWords make the order of a sentence's words matter, as in "A before B".
	orderingWords = []string{
		"and", "or", "before", "after", "until", "than", "over", "from", "to", "into", "instead", "then", "if",
	}
	// phraseOpeners are the prepositions and conjunctions that start a new phrase.
	phraseOpeners = []string{
		"to", "for", "in", "on", "at", "by", "with", "as", "of", "into", "and", "but", "or", "when", "while", "if",
	}
	// framingWords introduce a statement, as in "we decided to use", and say nothing about its subject.
	framingWords = []string{
		"use", "uses", "used", "using", "always", "decide", "decided", "decision", "choose", "chose", "chosen",
		"agreed", "need", "needs", "able", "going", "please", "remember", "currently",
	}

	contractions = strings.NewReplacer("can't", "can not", "Can't", "Can not", "won't", "will not", "n't", " not")
)

// IsNegation reports whether a folded word is one such as "not", "never" or "avoid".
func IsNegation(word string) bool {
	return slices.Contains(negations, word)
}

// IsFiller reports whether a folded word can be left out of a sentence without changing its subject.
// A negation is never a filler.
func IsFiller(word string) bool {
	if utf8.RuneCountInString(word) <= 1 {
		// Any other single letter can be a name, such as the language C. The "s" is what is left of "it's".
		return word == "a" || word == "i" || word == "s"
	}
	if slices.Contains(framingWords, word) {
		return true
	}
	return words.English.IsStop(word) && !IsNegation(word)
}

// rulesOut reports whether a folded word denies the words that follow it.
func rulesOut(word string) bool {
	return IsNegation(word) || slices.Contains(contrasts, word)
}

// Words returns the words of text in lower case, with "n't" spelled out.
func Words(text string) []string {
	var folded []string
	for _, word := range words.Split(SpellOutNot(text)) {
		folded = append(folded, words.Fold(word))
	}
	return folded
}

// SpellOutNot turns "don't" into "do not". Without it, splitting into words leaves only a "t" of the negation.
func SpellOutNot(text string) string {
	text = strings.ReplaceAll(text, "n’t", "n't")
	if !strings.Contains(text, "n't") {
		return text
	}
	return contractions.Replace(text)
}

// Key returns the key under which a search index lists a folded word.
// A sentence that says another has all of that one's keys.
// The key is empty for a word that only frames, negates or qualifies.
func Key(word string) string {
	if IsFiller(word) || rulesOut(word) || slices.Contains(qualifiers, word) {
		return ""
	}
	return words.English.Stem(word)
}
