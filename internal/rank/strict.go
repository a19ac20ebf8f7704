package rank

import (
	"github.com/claude-memories/claude-memories/internal/vocabulary"
)

// The weights of a strict search. docs/recall.md says how they were chosen.
const (
	// A word's weight falls with the share of unrelated projects that use it, down to a floor.
	sharePenalty, leastWeight = 1.3, 0.15
	// A description often lists passing details, so it counts for less than in a plain search.
	strictDescription = 1.0

	// What each further signal adds to the overlap of words.
	nameBonus     = 0.3  // for words in the topic's name
	phraseBonus   = 0.85 // for words that stand together in both
	coverageBonus = 0.5  // for the share of the text that the topic has
	leadBonus     = 1.4  // for how far the topic is ahead of every other, or behind the best

	// maxPhrases keeps a text that repeats a whole passage from outweighing everything else.
	maxPhrases = 2.0
)

// SearchStrictly scores every topic for a text that nobody wrote as a search: a turn of a conversation, or a tool
// call. Most such texts need no topic. So words that most projects use count for little, and a topic scores well only
// if it stands out from the others. The scores have a scale of their own, and [Likely] does not apply to them.
//
// If the text is too slight for any topic to score minScore, no topic is read, and there are no candidates.
func (c Corpus) SearchStrictly(text string, minScore float64) Search {
	c.weights.description = strictDescription
	query := newQuery(text, c.language, c.weights)
	query.discountEverydayWords()
	if query.highestStrictScore() < minScore {
		return Search{}
	}
	search, found := c.judgeAll(query)

	phrases := search.scorer.phraseScores(query.phrases, found)
	best, second := twoBestOverlaps(search.Candidates)
	for i, candidate := range search.Candidates {
		rival := best
		if candidate.overlap.score == best {
			rival = second
		}
		search.Candidates[i].Score = search.scorer.fuseStrictly(candidate, phrases[candidate.Topic], rival)
	}
	search.sort()
	return search
}

func (q *query) discountEverydayWords() {
	for stem, index := range q.indexOf {
		byShare := max(leastWeight, 1-sharePenalty*vocabulary.Share(stem))
		if q.terms[index].isKoreanTail {
			byShare = leastWeight
		}
		if byShare < 1 {
			q.terms[index].weight = min(q.terms[index].weight, byShare)
		}
	}
}

// highestStrictScore returns the score of a topic that has the query's every term, in its name and without a rival.
func (q *query) highestStrictScore() float64 {
	weight, phrases := 0.0, 0.0
	for _, t := range q.terms {
		weight += t.weight
	}
	for p := range q.phrases {
		phrases += (q.terms[p.first].weight + q.terms[p.second].weight) / 2
	}
	return (1+nameBonus+leadBonus)*weight + phraseBonus*min(phrases, maxPhrases) + coverageBonus
}

func twoBestOverlaps(candidates []Candidate) (best, second float64) {
	for _, c := range candidates {
		second = max(second, min(best, c.overlap.score))
		best = max(best, c.overlap.score)
	}
	return best, second
}

// fuseStrictly adds up a candidate's signals. rival is the best overlap that any other topic has.
func (s scorer) fuseStrictly(c Candidate, phrases, rival float64) float64 {
	nameWorth, coveredWeight := 0.0, 0.0
	for _, h := range c.overlap.firstHits {
		if h.field == inName {
			nameWorth += s.worth[h.term]
		}
		if !s.terms[h.term].isPiece {
			coveredWeight += s.terms[h.term].weight
		}
	}
	coverage := coveredWeight / max(s.taskWeight, 1)
	lead := c.overlap.score - rival
	return c.overlap.score +
		nameBonus*nameWorth +
		phraseBonus*min(phrases, maxPhrases) +
		coverageBonus*coverage +
		leadBonus*lead
}
