package rank

// Candidate is a topic with its signals, and the score that they add up to.
type Candidate struct {
	// Topic is an index into the corpus's texts.
	Topic int
	// Score has no upper bound. See [Likely].
	Score    float64
	Declared Declared
	Passage  Passage

	overlap      overlap
	nameCoverage float64
	evidence     evidence
}

// judge collects every signal for one topic, and fuses them.
func (s scorer) judge(topic int, found evidence, declared Declared) Candidate {
	candidate := Candidate{Topic: topic, Declared: declared, evidence: found}
	if len(found.hits) > 0 {
		candidate.overlap = s.overlap(found)
		candidate.Passage = s.bestPassage(found)
		candidate.nameCoverage = s.nameCoverage(candidate.overlap.firstHits)
	}
	candidate.Score = s.fuse(candidate)
	return candidate
}

// fuse turns a candidate's signals into one score. Shared words add up, and are
// discounted by chance. A covered name or a declared word makes a topic likely by itself.
func (s scorer) fuse(c Candidate) float64 {
	score := (c.overlap.score + s.weights.passage*c.Passage.score) / s.chance
	if c.nameCoverage >= s.weights.nameCoverage {
		const tieBreak = 0.1 // keeps topics with a covered name in the order of their words
		score = max(score, Likely+tieBreak*score)
	}
	if c.Declared.Any() {
		score = max(score, Likely)
	}
	return score
}

// Explain returns the task's words that count most for a candidate, and the reasons of its signals.
func (s Search) Explain(c Candidate) (matched []string, reason string) {
	matched, reason = s.scorer.explain(c.overlap)
	switch declared := c.Declared.reason(); {
	case declared == "":
		return matched, reason
	case reason == "":
		return matched, declared
	default:
		return matched, declared + "; " + reason
	}
}
