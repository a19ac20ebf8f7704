package rank

import "math"

// A scorer knows what each term of one query is worth in one store.
type scorer struct {
	terms   []term
	weights weights
	// worth is the most that each term can earn: its weight, lowered if many topics have it.
	worth []float64
	// taskWeight is the weight of all the task's whole words.
	taskWeight    float64
	meanBodyBytes float64
	// chance is how much a task of this length matches by accident in a store of this size.
	chance float64
}

// newScorer works out what each term is worth. A term's weight comes from the task alone,
// and its worth also depends on how many topics of this store have it.
func newScorer(q *query, found []evidence, w weights) scorer {
	s := scorer{terms: q.terms, weights: w}
	topicsWith := countTopicsWith(len(q.terms), found)
	s.worth = s.worthOfTerms(topicsWith, len(found))

	taskWorth := 0.0
	for t, term := range q.terms {
		if !term.isPiece {
			s.taskWeight += term.weight
		}
		// A pasted term that matches no topic does not raise the chance of a match.
		if !term.isPasted || topicsWith[t] > 0 {
			taskWorth += s.worth[t]
		}
	}

	bodyBytes := 0
	for _, topic := range found {
		bodyBytes += topic.bodyBytes
	}
	s.meanBodyBytes = float64(bodyBytes) / float64(len(found))
	s.chance = math.Pow(max(taskWorth, 1), w.taskPower) * math.Pow(relativeSize(bodyBytes, len(found)), w.storePower)
	return s
}

// countTopicsWith returns the document frequency of each term.
func countTopicsWith(terms int, found []evidence) []int {
	counts := make([]int, terms)
	seen := make([]bool, terms)
	for _, topic := range found {
		clear(seen)
		for _, h := range topic.hits {
			if !seen[h.term] {
				seen[h.term] = true
				counts[h.term]++
			}
		}
	}
	return counts
}

func (s scorer) worthOfTerms(topicsWith []int, topics int) []float64 {
	worth := make([]float64, len(s.terms))
	pastedWorth := 0.0
	for t, term := range s.terms {
		worth[t] = term.weight * math.Pow(rarity(topicsWith[t], topics), s.weights.rarityPower)
		if term.isPasted && topicsWith[t] > 0 {
			pastedWorth += worth[t]
		}
	}
	for t, term := range s.terms {
		if term.isPasted && pastedWorth > s.weights.pastedTotal {
			worth[t] *= s.weights.pastedTotal / pastedWorth
		}
	}
	return worth
}

// rarity is inverse document frequency, scaled to be 1 for what only one topic has.
func rarity(topicsWith, topics int) float64 {
	return math.Log1p(float64(topics+1)/float64(max(topicsWith, 1))) / math.Log1p(float64(topics+1))
}

// relativeSize returns the size of a store beside a usual one.
func relativeSize(bodyBytes, topics int) float64 {
	const (
		bytesPerEntry = 130
		usualStore    = 65_000
		// The effect of size was measured only between these two.
		smallestStore, largestStore = 4_000, 500_000
	)
	size := bodyBytes + bytesPerEntry*topics
	return float64(min(max(size, smallestStore), largestStore)) / usualStore
}
