package suggest

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/words"
)

// A meaning is what a sentence says, as far as its words can tell: which
// things it speaks for or against, and its numbers in order.
type meaning struct {
	terms   map[term]bool
	numbers []string
}

type term struct {
	stem    string
	negated bool
}

func negates(word string) bool {
	return slices.Contains([]string{
		"no", "not", "never", "without", "cannot", "avoid", "nor", "neither",
		"не", "нет", "без", "никогда", "não", "nunca", "sem", "nicht", "kein", "keine",
	}, word)
}

// opposes reports whether a word sets what follows against the rest, as in "from Express to Fastify".
func opposes(word string) bool {
	return slices.Contains([]string{"from", "instead", "than", "over", "except", "unless"}, word)
}

// qualifies lists stop words that turn a rule into another.
func qualifies(word string) bool {
	return slices.Contains([]string{"before", "after", "under", "above", "below", "more", "most", "on", "off", "up", "down", "only"}, word)
}

func meaningOf(sentence string) meaning {
	m := meaning{terms: map[term]bool{}}
	text := spellOut(sentence)
	negated, negatedOne, end := false, false, 0
	for start, written := range words.Split(text) {
		word := words.Fold(written)
		gap := text[end:start]
		end = start + len(written)
		if strings.ContainsAny(gap, ",;:.()—–，。；") || negatedOne && slices.Contains([]string{"to", "for", "in", "on", "with", "but", "and", "because"}, word) {
			negated, negatedOne = false, false
		}
		for _, sign := range gap {
			if strings.ContainsRune("<>≤≥≠", sign) {
				m.terms[term{stem: string(sign)}] = true
			}
		}
		switch {
		case negates(word) || opposes(word):
			negated, negatedOne = true, false
		case words.IsUnspaced(word):
			// Japanese negates in its endings, so none is dropped, and a phrase must match whole.
			m.terms[term{word, negated}] = true
		case qualifies(word) && (word != "on" || !strings.HasPrefix(text[end:], " ")):
			m.terms[term{stem: word}] = true
		case !isFiller(word):
			// C, C++ and C# are three languages.
			suffix := text[end:][:len(text[end:])-len(strings.TrimLeft(text[end:], "+#"))]
			m.terms[term{words.English.Stem(word) + suffix, negated}], negatedOne = true, negated
			if strings.ContainsAny(word, "0123456789") {
				m.numbers = append(m.numbers, word)
			}
		}
	}
	return m
}

// says reports whether m holds all that other does, and whether that is at least a share of m.
func (m meaning) says(other meaning, share float64) bool {
	const termsPerSlip = 8
	shared := 0
	for t := range other.terms {
		if m.terms[t] {
			shared++
		} else if m.terms[term{t.stem, !t.negated}] || t.negated {
			return false
		}
	}
	// A long sentence may gain a word. If it also loses one, that is a substitution, and a different claim.
	allowed := 0
	if shared == len(m.terms) {
		allowed = len(other.terms) / termsPerSlip
	}
	// One word alone says too little to be found inside a longer sentence.
	if len(other.terms) < 2 {
		share = 1
	}
	return shared > 0 && len(other.terms)-shared <= allowed && float64(shared) >= share*float64(len(m.terms)) && isSubsequence(other.numbers, m.numbers)
}

func isSubsequence(part, whole []string) bool {
	for _, item := range whole {
		if len(part) > 0 && part[0] == item {
			part = part[1:]
		}
	}
	return len(part) == 0
}

// plainWords returns text in a form that ignores letter case, spacing, emphasis and a final stop.
func plainWords(text string) string {
	bare := strings.Map(func(r rune) rune {
		if r == '`' || r == '*' {
			return -1
		}
		return r
	}, words.Fold(text))
	return strings.TrimRight(oneLine(bare), ". 。")
}
