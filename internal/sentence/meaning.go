package sentence

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
)

// MaxBytes is how much of a sentence is read. It bounds the work of a comparison, and people write none longer.
const MaxBytes = 2000

// Meaning is what a sentence says, as far as its words can tell.
type Meaning struct {
	terms []term
	// phrases[i] is the number of the phrase in which terms[i] stands. A preposition or a comma starts a phrase.
	phrases []int
	// isOrdered is true if the order of the terms matters, as it does in "A before B".
	isOrdered bool
}

// A term is a word that carries meaning.
type term struct {
	stem    string
	negated bool
}

// negation stands for the negating word itself, which may have no word after it to negate.
var negation = term{negated: true}

// idioms rewrites the phrases whose single words mislead: "we used" is about the past, though "used" is a filler.
var idioms = strings.NewReplacer(
	"used to ", "formerly ",
	"We used ", "formerly ",
	"we used ", "formerly ",
	"can not ", "not ",
	"Can not ", "not ",
)

// MeaningOf reads a sentence of plain text.
func MeaningOf(sentence string) Meaning {
	text := idioms.Replace(SpellOutNot(textfile.Head(sentence, MaxBytes)))
	var reader meaningReader
	previousEnd := 0
	for start, word := range words.Split(text) {
		end := start + len(word)
		reader.read(text[previousEnd:start], words.Fold(word), text[end:])
		previousEnd = end
	}
	// Two numbers could trade places, as in "3 retries, 10 seconds".
	if reader.numbers > 1 {
		reader.meaning.isOrdered = true
	}
	return reader.meaning
}

// A meaningReader builds a Meaning word by word.
type meaningReader struct {
	meaning Meaning
	phrase  int
	numbers int
	// inNegation is true while a negation governs the words. hasNegatedWord is true once it has met one.
	inNegation     bool
	hasNegatedWord bool
}

// read takes a folded word, with the text between it and the word before, and the rest of the sentence.
func (r *meaningReader) read(gap, word, rest string) {
	r.followPhrases(gap, word)
	if slices.Contains(orderingWords, word) {
		r.meaning.isOrdered = true
	}
	// In "turn it on", unlike "on Fridays", the word is the opposite of "off".
	isFinalOn := word == "on" && !strings.HasPrefix(rest, " ")
	switch {
	case rulesOut(word):
		r.inNegation = true
		r.hasNegatedWord = false
		r.add(negation)
	case words.IsUnspaced(word):
		// Japanese negates in a word's ending, so the word must match whole.
		r.add(term{stem: word, negated: r.inNegation})
	case slices.Contains(qualifiers, word) || isFinalOn:
		r.add(term{stem: word})
	case !IsFiller(word):
		r.hasNegatedWord = r.inNegation
		r.add(term{stem: signsAround(gap, word, rest) + words.English.Stem(word), negated: r.inNegation})
		if isNumber(word) {
			r.numbers++
		}
	}
}

// followPhrases notes the start of a phrase. That ends a negation,
// unless the negation has not yet met its word, as in "not in production".
func (r *meaningReader) followPhrases(gap, word string) {
	isPunctuated := strings.ContainsAny(gap, ",;:()—–，。；") || strings.Contains(gap, ". ")
	if !isPunctuated && !slices.Contains(phraseOpeners, word) {
		return
	}
	r.phrase++
	if isPunctuated || r.hasNegatedWord {
		r.inNegation = false
		r.hasNegatedWord = false
	}
}

func (r *meaningReader) add(t term) {
	r.meaning.terms = append(r.meaning.terms, t)
	r.meaning.phrases = append(r.meaning.phrases, r.phrase)
}

// isNumber relies on a word being only letters and digits, and on digits sorting first.
func isNumber(word string) bool {
	return word[0] <= '9'
}

// signsAround returns the signs that tell C from C++, and $5 from -5 or <5.
func signsAround(gap, word, rest string) string {
	trailing := rest[:len(rest)-len(strings.TrimLeft(rest, "+#%"))]
	isHyphenated := gap == "-" // as in "UTF-8"
	if !isNumber(word) || isHyphenated {
		return trailing
	}
	leading := strings.TrimLeft(gap, " ,;:()")
	leading = strings.Trim(leading, "`*\"'—–/")
	return trailing + strings.TrimSpace(leading)
}

// Stems returns the distinct things that a sentence mentions, whether it is for or against them.
func Stems(sentence string) []string {
	var stems []string
	for _, t := range MeaningOf(sentence).terms {
		if t.stem != "" && !slices.Contains(stems, t.stem) {
			stems = append(stems, t.stem)
		}
	}
	return stems
}

// CountShared returns how many of these stems are also among those.
func CountShared(these, those []string) int {
	count := 0
	for _, stem := range these {
		if slices.Contains(those, stem) {
			count++
		}
	}
	return count
}
