package rank

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
)

// maxTerms bounds the work for a very long task.
const maxTerms = 400

// A query is a task's distinct terms. A term is a stem, and stands for all the words that have it.
type query struct {
	language words.Language
	// folded is the task in lower case.
	folded string
	terms  []term
	// indexOf maps a stem to its index in terms.
	indexOf map[string]int
	phrases map[phrase]bool
	sieve   words.Sieve
}

type term struct {
	// written is the task's first word with this stem, in lower case.
	written string
	// weight says how much the word tells, before anything is known of the store.
	weight float64
	// isPasted is true for a term from a log or from code.
	isPasted bool
	// isIdentifier is true for a name such as retryBudget, and isPiece for its "retry" and "budget".
	isIdentifier, isPiece bool
	// isKoreanTail is true for syllables after the start of a Korean word, which are often only its grammar.
	isKoreanTail bool
}

// newQuery reads a task in its own language if that shows, and otherwise in the store's.
func newQuery(task string, storeLanguage words.Language, w weights) *query {
	const endBytes = 16 << 10 // in a long text, a request or an error is likely to be at one of the ends
	typed, pasted := separatePasted(task)
	typed, pasted = textfile.BothEnds(typed, endBytes), textfile.BothEnds(pasted, endBytes)
	q := &query{
		language: words.DetectOr(typed, storeLanguage),
		folded:   words.Fold(typed + pasted),
		indexOf:  map[string]int{},
		phrases:  map[phrase]bool{},
	}
	q.addWords(typed, false)
	q.addWords(pasted, true)
	for i := range q.terms {
		q.terms[i].weight = w.ofTerm(q.terms[i], q.language)
	}
	return q
}

func (q *query) isBlank() bool { return strings.TrimSpace(q.folded) == "" }

func (q *query) addWords(text string, isPasted bool) {
	// A log repeats its words many times, and each spelling needs to be stemmed only once.
	termsOf := map[string][]uint16{}
	var previous []uint16
	for _, word := range words.Split(text) {
		terms, seen := termsOf[word]
		if !seen {
			terms = q.addWord(word, isPasted)
			termsOf[word] = terms
		}
		if len(terms) > 0 {
			q.addPhrases(previous, terms, word)
			previous = terms
		}
	}
}

// addWord adds the terms of a word, and returns their indexes.
func (q *query) addWord(word string, isPasted bool) []uint16 {
	if isPasted && isSerialNumber(word) {
		return nil
	}
	var indexes []uint16
	for i, part := range slices.Collect(words.Parts(word)) {
		isWholeWord := i == 0
		index, isTerm := q.addTerm(term{
			written:      part,
			isPasted:     isPasted,
			isIdentifier: isWholeWord && isIdentifier(word),
			isPiece:      !isWholeWord && !words.IsUnspaced(word),
			isKoreanTail: !isWholeWord && isKorean(word),
		})
		if isTerm {
			indexes = append(indexes, uint16(index))
		}
	}
	return indexes
}

func (q *query) addTerm(t term) (index int, isTerm bool) {
	if q.language.IsStop(t.written) || len(q.terms) == maxTerms {
		return 0, false
	}
	stem := q.language.Stem(t.written)
	index, known := q.indexOf[stem]
	if !known {
		index = len(q.terms)
		q.indexOf[stem] = index
		q.terms = append(q.terms, t)
		q.sieve.Add(stem)
	}
	return index, true
}

// addPhrases pairs a word's first term with the last term before it, and the pieces of an identifier with each other.
// The runs of characters in a script without spaces overlap, so two of them in a row are no further evidence.
func (q *query) addPhrases(previous, terms []uint16, word string) {
	if len(previous) > 0 && previous[len(previous)-1] != terms[0] {
		q.phrases[phrase{first: previous[len(previous)-1], second: terms[0]}] = true
	}
	if words.IsUnspaced(word) {
		return
	}
	for i := 2; i < len(terms); i++ { // the first term is the whole word
		q.phrases[phrase{first: terms[i-1], second: terms[i]}] = true
	}
}

func isKorean(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.Is(unicode.Hangul, first)
}

// isSerialNumber recognises a log's times, counts and ids, which differ on every line and say nothing.
// A word of three characters is kept, since it may be a status such as 404.
func isSerialNumber(word string) bool {
	digits := words.CountDigits(word)
	isNumber := word[0] <= '9' && len(word) != len("404")
	isMostlyDigits := digits*2 > len(word) && digits < len(word)
	return isNumber || isMostlyDigits
}

// isIdentifier reports whether a word has a capital inside it, and is too long for an acronym or a brand.
func isIdentifier(word string) bool {
	return len(word) > len("GitHub") && strings.ContainsFunc(word[1:], unicode.IsUpper)
}

func (w weights) ofTerm(t term, language words.Language) float64 {
	frequency := language.FrequencyOf(t.written)
	switch {
	case frequency == words.Common || utf8.RuneCountInString(t.written) == 1:
		return w.commonWord
	case frequency == words.General || words.CountDigits(t.written) == len(t.written):
		return w.generalWord
	case t.isPiece || words.IsUnspaced(t.written):
		return w.wordPiece
	case t.isIdentifier:
		return w.identifier
	default:
		return 1
	}
}
