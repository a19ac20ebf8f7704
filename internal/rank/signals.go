package rank

import (
	"cmp"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
)

// Each signal judges a topic in one way, and knows nothing of the others.

// overlap is the signal of shared words: BM25 over the topic's fields.
type overlap struct {
	score float64
	// firstHits has the first hit of each term, from which the reason is worded.
	firstHits []hit
}

func (s scorer) overlap(found evidence) overlap {
	const shortBody = 10 // keeps an empty body from dividing by zero
	weightIn := [...]float64{
		inName:        s.weights.name,
		inDescription: s.weights.description,
		inHeadings:    s.weights.heading,
		inBody:        (s.meanBodyBytes + shortBody) / float64(found.bodyBytes+shortBody),
	}
	var signal overlap
	counts := make([]float64, len(s.terms))
	for _, h := range found.hits {
		if counts[h.term] == 0 {
			signal.firstHits = append(signal.firstHits, h)
		}
		counts[h.term] += weightIn[h.field]
	}
	for t, count := range counts {
		if count > 0 {
			signal.score += s.worth[t] * count / (count + s.weights.saturation)
		}
	}
	return signal
}

// explain returns the task's words that count most for a topic, and says where the topic has them.
func (s scorer) explain(signal overlap) (matched []string, reason string) {
	const maxWords = 6
	hits := slices.DeleteFunc(slices.Clone(signal.firstHits), func(h hit) bool {
		isFragment := s.terms[h.term].isPiece && len(s.terms[h.term].written) < len("abc")
		return isFragment
	})
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(s.worth[b.term], s.worth[a.term]) })

	var wordsIn [len(fieldNames)][]string
	for _, h := range hits[:min(len(hits), maxWords)] {
		word := s.terms[h.term].written
		matched = append(matched, word)
		wordsIn[h.field] = append(wordsIn[h.field], word)
	}
	var clauses []string
	for in, found := range wordsIn {
		if len(found) > 0 {
			clauses = append(clauses, fieldNames[in]+" has "+strings.Join(found, ", "))
		}
	}
	return matched, strings.Join(clauses, "; ")
}

// Passage is the signal of nearness: the short stretch of a topic's body whose terms are worth most.
type Passage struct {
	score float64
	// Start and End are the offsets in the body of the first and last word that match. They are 0 without any.
	Start, End int
}

func (s scorer) bestPassage(found evidence) Passage {
	const passageBytes = 400
	firstInBody := slices.IndexFunc(found.hits, func(h hit) bool { return h.field == inBody })
	if firstInBody < 0 {
		return Passage{}
	}
	// A window slides over the hits. A term counts once, however often the window has it.
	hits := found.hits[firstInBody:]
	inWindow := make([]int, len(s.terms))
	first, worth := 0, 0.0
	var best Passage
	for _, last := range hits {
		inWindow[last.term]++
		if inWindow[last.term] == 1 {
			worth += s.worth[last.term]
		}
		for ; last.offset-hits[first].offset > passageBytes; first++ {
			leaving := hits[first].term
			inWindow[leaving]--
			if inWindow[leaving] == 0 {
				worth -= s.worth[leaving]
			}
		}
		if worth > best.score {
			best = Passage{score: worth, Start: int(hits[first].offset), End: int(last.offset)}
		}
	}
	return best
}

// nameCoverage is the signal for a task that is little more than a topic's name, or an identifier in the topic.
// It returns the share of the task that those cover.
func (s scorer) nameCoverage(firstHits []hit) float64 {
	covered := 0.0
	for _, h := range firstHits {
		term := s.terms[h.term]
		isWordOfName := h.field == inName && !term.isPiece
		if isWordOfName || term.isIdentifier {
			covered += term.weight
		}
	}
	return covered / max(s.taskWeight, 1)
}

// reason words the signal of declared keywords and patterns.
func (d Declared) reason() string {
	if !d.Any() {
		return ""
	}
	return "declares " + english.List(slices.Concat(d.Keywords, d.Patterns), "and")
}
