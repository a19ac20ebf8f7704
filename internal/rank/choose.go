package rank

import "slices"

// Choose returns the candidates that are worth loading, best first, among the topics that are eligible.
//
// It returns nothing unless the best candidate is likely. A further candidate is chosen if it
// is nearly as good, if the task has a word that it declares, or if it serves a second subject.
func (s Search) Choose(isEligible func(topic int) bool) []Candidate {
	nearBest := s.scorer.weights.nearBest
	candidates := slices.DeleteFunc(slices.Clone(s.Candidates), func(c Candidate) bool {
		return !isEligible(c.Topic) || c.Score < Likely*nearBest
	})
	if len(candidates) == 0 || candidates[0].Score < Likely {
		return nil
	}

	var chosen []Candidate
	served := make([]bool, len(s.scorer.terms))
	for _, c := range candidates {
		isNearBest := c.Score >= candidates[0].Score*nearBest
		if isNearBest || c.Declared.Any() || s.isLikelyWithout(c, served) {
			chosen = append(chosen, c)
			for _, h := range c.overlap.firstHits {
				served[h.term] = true
			}
		}
	}
	return chosen
}

// isLikelyWithout reports whether a candidate would be likely without the terms that better ones already serve.
func (s Search) isLikelyWithout(c Candidate, served []bool) bool {
	return s.scorer.judge(c.Topic, c.evidence.without(served), Declared{}).Score >= Likely
}

// Closest returns the few best candidates, for a task that has no likely one.
// It leaves out those that share only a passing everyday word.
func (s Search) Closest(isEligible func(topic int) bool) []Candidate {
	const maxClosest, minScore = 3, Likely / 4
	candidates := slices.DeleteFunc(slices.Clone(s.Candidates), func(c Candidate) bool {
		return !isEligible(c.Topic) || c.Score < minScore
	})
	return candidates[:min(len(candidates), maxClosest)]
}
