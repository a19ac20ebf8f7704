package route

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
)

// What a word of the task counts for, beside one that names a subject.
const (
	commonWeight  = 0.2
	generalWeight = 0.45
	// pieceWeight is for half of an identifier, or a run of characters in a script without spaces.
	pieceWeight = 0.7
	// identifierWeight is for a name from the code, such as retryBudget or SIGQUIT.
	identifierWeight = 1.5
)

// A query is a task's distinct terms.
type query struct {
	language words.Language
	// task is in lower case.
	task  string
	terms []queryTerm
	// numbers maps a stem to its index in terms.
	numbers map[string]int
	sieve   words.Sieve
}

type queryTerm struct {
	// written is the task's first word with this stem.
	written string
	weight  float64
	// isPasted is true for a term from a log or from code, and isPiece for part of an identifier.
	isPasted, isPiece, isIdentifier bool
}

// newQuery reads a task in its own language if that shows, else in the store's.
func newQuery(task string, language words.Language) *query {
	typed, pasted := separatePasted(task)
	typed, pasted = bothEnds(typed), bothEnds(pasted)
	q := &query{language: cmp.Or(words.Detect(typed), language), task: words.Fold(typed + pasted), numbers: map[string]int{}}
	q.addWords(typed, false)
	q.addWords(pasted, true)
	return q
}

// bothEnds shortens a long text to where a request, or an error, is likely to be.
func bothEnds(text string) string {
	const end = 16 << 10
	if len(text) <= 2*end {
		return text
	}
	return textfile.Head(text, end) + "\n" + strings.ToValidUTF8(text[len(text)-end:], "")
}

func (q *query) addWords(text string, isPasted bool) {
	const mostTerms = 400
	seen := map[string]bool{}
	for _, word := range words.Split(text) {
		// A log's times, counts and ids differ on every line, and say nothing.
		if seen[word] || isPasted && isSerial(word) {
			continue
		}
		seen[word] = true
		for i, part := range slices.Collect(words.Parts(word)) {
			if q.language.IsStop(part) || len(q.terms) == mostTerms {
				continue
			}
			stem := q.language.Stem(part)
			if _, known := q.numbers[stem]; !known {
				term := queryTerm{written: part, isPasted: isPasted, isPiece: i > 0 && !words.IsUnspaced(word), isIdentifier: i == 0 && isIdentifier(word)}
				term.weight = q.weigh(term)
				q.numbers[stem], q.terms = len(q.terms), append(q.terms, term)
				q.sieve.Add(stem)
			}
		}
	}
}

func isSerial(word string) bool {
	digits := words.CountDigits(word)
	return word[0] <= '9' && len(word) != len("404") || digits*2 > len(word) && digits < len(word)
}

// isIdentifier reports whether a word has a capital inside it, and is too long for an acronym.
func isIdentifier(word string) bool {
	return len(word) > len("GitHub") && strings.ContainsFunc(word[1:], unicode.IsUpper)
}

// weigh says how much a word of the task tells, before anything is known of the store.
func (q *query) weigh(term queryTerm) float64 {
	word := term.written
	switch currency := q.language.CurrencyOf(word); {
	case currency == words.Common || utf8.RuneCountInString(word) == 1:
		return commonWeight
	case currency == words.General || strings.Trim(word, "0123456789") == "":
		return generalWeight
	case term.isPiece || words.IsUnspaced(word):
		return pieceWeight
	case term.isIdentifier:
		return identifierWeight
	}
	return 1
}

// termOf returns the number of the term that a folded word of the store matches.
func (q *query) termOf(word string) (int, bool) {
	if !q.sieve.Passes(word) {
		return 0, false
	}
	number, ok := q.numbers[q.language.Stem(word)]
	return number, ok && !q.language.IsStop(word)
}

// lacksKeyword reports whether the task is without a declared keyword: as it is written, or word by word in any inflection.
func (q *query) lacksKeyword(keyword string) bool {
	keyword = words.Fold(keyword)
	if hasPhrase(q.task, keyword) {
		return false
	}
	for _, word := range words.Split(keyword) {
		if _, found := q.numbers[q.language.Stem(word)]; !found {
			return true
		}
	}
	return strings.ContainsAny(keyword, "+#") || !strings.ContainsFunc(keyword, unicode.IsLetter)
}

// lacksPattern reports whether the task has no word of a pattern. As in the kernel one is enough, but not an everyday one.
func (q *query) lacksPattern(pattern string) bool {
	for _, word := range words.Split(words.Fold(pattern)) {
		if number, found := q.numbers[q.language.Stem(word)]; found && q.terms[number].weight > generalWeight {
			return false
		}
	}
	return q.lacksKeyword(pattern)
}

func hasPhrase(text, phrase string) bool {
	isSpaced := func(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !words.IsUnspaced(string(r)) }
	for from := 0; phrase != ""; from++ {
		at := strings.Index(text[from:], phrase)
		if at < 0 {
			break
		}
		from += at
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[from+len(phrase):])
		if words.IsUnspaced(phrase) || !isSpaced(before) && !isSpaced(after) {
			return true
		}
	}
	return false
}
