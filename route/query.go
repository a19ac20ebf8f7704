package route

import (
	"slices"
	"strings"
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
	// pastedTerms is the most that pasted text counts for in all.
	pastedTerms = 30
)

// A query is a task's distinct terms.
type query struct {
	language words.Language
	terms    []queryTerm
	// numbers maps a stem to its index in terms.
	numbers map[string]int
	sieve   words.Sieve
}

type queryTerm struct {
	// written is the task's first word with this stem.
	written string
	weight  float64
}

func newQuery(task string, language words.Language) *query {
	// A request stands at the start or the end of a long paste.
	const longest = 32 << 10
	if len(task) > longest {
		task = textfile.Head(task, longest/2) + "\n" + strings.ToValidUTF8(task[len(task)-longest/2:], "")
	}
	q := &query{language: language, numbers: map[string]int{}}
	typed, pasted := separatePasted(task)
	q.addWords(typed)
	asked := len(q.terms)
	q.addWords(pasted)
	// A short paste is as telling as the request. A long one must not drown it.
	for i := asked; i < len(q.terms); i++ {
		q.terms[i].weight *= min(1, pastedTerms/float64(len(q.terms)-asked))
	}
	return q
}

func (q *query) addWords(text string) {
	const mostTerms = 400
	for _, word := range words.Split(text) {
		parts := slices.Collect(words.Parts(word))
		for i, part := range parts {
			if q.language.IsStop(part) || len(q.terms) == mostTerms {
				continue
			}
			stem := q.language.Stem(part)
			if _, known := q.numbers[stem]; !known {
				q.numbers[stem] = len(q.terms)
				q.sieve.Add(stem)
				q.terms = append(q.terms, queryTerm{part, q.weigh(part, i > 0)})
			}
		}
	}
}

// weigh says how much a word of the task tells, before anything is known of the store.
func (q *query) weigh(word string, isPiece bool) float64 {
	switch currency := q.language.CurrencyOf(word); {
	case currency == words.Common || utf8.RuneCountInString(word) == 1:
		return commonWeight
	case currency == words.General || strings.Trim(word, "0123456789") == "":
		return generalWeight
	case isPiece || words.IsUnspaced(word):
		return pieceWeight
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

// lacks reports whether the task is without any of a keyword's words.
func (q *query) lacks(keyword string) bool {
	found := false
	for _, word := range words.Split(keyword) {
		for part := range words.Parts(word) {
			if _, found = q.numbers[q.language.Stem(part)]; !found && !q.language.IsStop(part) {
				return true
			}
		}
	}
	return !found
}

// separatePasted sorts a task's lines into what a person typed, and logs or code.
func separatePasted(task string) (typed, pasted string) {
	var prose, rest strings.Builder
	fenced := false
	for line := range strings.Lines(task) {
		isFence := strings.HasPrefix(strings.TrimSpace(line), "```")
		if isFence {
			fenced = !fenced
		}
		if fenced || isFence || looksPasted(line) {
			rest.WriteString(line)
		} else {
			prose.WriteString(line)
		}
	}
	return prose.String(), rest.String()
}

// looksPasted reports whether a line is indented, or denser with digits and symbols than prose is.
func looksPasted(line string) bool {
	const charactersPerSymbol = 8
	if strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t") {
		return true
	}
	symbols := 0
	for _, r := range line {
		if '0' <= r && r <= '9' || strings.ContainsRune(`{}[]()<>=;:/\_|$#@*"+`, r) {
			symbols++
		}
	}
	return symbols*charactersPerSymbol > utf8.RuneCountInString(line)
}
