package rank

import "slices"

// A phrase is two terms that stand side by side, with at most a stop word between them.
type phrase struct {
	first, second uint16
}

// phraseScores is the signal of shared phrases. It returns a score for each topic.
// A phrase counts for the mean weight of its two terms, and for less if other topics have it too.
func (s scorer) phraseScores(wanted map[phrase]bool, found []evidence) []float64 {
	phrasesOf := make([][]phrase, len(found))
	topicsWith := map[phrase]int{}
	for topic := range found {
		phrasesOf[topic] = s.phrasesIn(found[topic], wanted)
		for _, p := range phrasesOf[topic] {
			topicsWith[p]++
		}
	}
	scores := make([]float64, len(found))
	for topic, phrases := range phrasesOf {
		for _, p := range phrases {
			weight := (s.terms[p.first].weight + s.terms[p.second].weight) / 2
			scores[topic] += weight * rarity(topicsWith[p], len(found))
		}
	}
	return scores
}

// phrasesIn returns the wanted phrases that a topic has, once each.
func (s scorer) phrasesIn(found evidence, wanted map[phrase]bool) []phrase {
	// A hit does not record where its word ends, so this allows for another ending and a short stop word.
	const slackBytes = 6
	var phrases []phrase
	for i := 1; i < len(found.hits); i++ {
		first, second := found.hits[i-1], found.hits[i]
		gap := int(second.offset-first.offset) - len(s.terms[first.term].written)
		p := phrase{first: first.term, second: second.term}
		if first.field == second.field && gap <= slackBytes && wanted[p] && !slices.Contains(phrases, p) {
			phrases = append(phrases, p)
		}
	}
	return phrases
}
