package route

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/topictext"
)

// The constants of ranking. docs/routing.md says how they were chosen.
const (
	// What one hit counts for, beside one in a body of average length.
	nameWeight, descriptionWeight, headingWeight = 3.0, 3.0, 1.0
	// saturation is BM25's k1: the count at which a term earns half its worth.
	saturation = 4.0
	// rarityPower flattens inverse document frequency, which is noisy among a few dozen topics.
	rarityPower = 0.75
	// passageWeight rewards terms that occur within passageBytes of each other.
	passageWeight = 0.2
	passageBytes  = 400

	// Longer tasks and larger stores match more by chance, so scores are divided by these powers of their size.
	taskPower, storePower = 0.15, 0.25
	// pastedWorth is the most that a log or code can be worth in all, so that it does not drown the request.
	pastedWorth = 3.0
	// likely is the score below which the best topic is taken for chance.
	likely = 0.65
	// explained is the share of a task that a topic's name and identifiers must cover to count as likely anyway.
	explained = 0.7
	// nearBest is the share of the best score that further topics need.
	nearBest = 0.7
)

// A ranking scores one task against every topic.
type ranking struct {
	*query
	// worth is what each term can earn.
	worth []float64
	// asked is the weight of all the task's whole words.
	asked      float64
	meanLength float64
	// chance divides every score.
	chance float64
}

// A candidate is a scored topic.
type candidate struct {
	entry index.Entry
	evidence
	score float64
	// keywords and patterns are the author's own that the task has, which need no further proof.
	keywords, patterns []string
}

func (c candidate) isDeclared() bool { return len(c.keywords)+len(c.patterns) > 0 }

func (r *Router) rank(task string) []Match {
	if len(r.texts) == 0 || strings.TrimSpace(task) == "" {
		return nil
	}
	q := newQuery(task, topictext.Language(r.texts))
	found := q.gather(r.texts)
	scores := newRanking(q, found)

	var candidates []candidate
	for i, entry := range r.entries {
		c := candidate{
			entry: entry, evidence: found[i], score: scores.of(found[i]),
			keywords: slices.DeleteFunc(slices.Clone(r.texts[i].Declared), q.lacksKeyword),
			patterns: slices.DeleteFunc(slices.Clone(entry.Patterns), q.lacksPattern),
		}
		if c.isDeclared() {
			c.score = max(c.score, likely)
		}
		if isOnDemand(entry) && c.score >= likely*nearBest {
			candidates = append(candidates, c)
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	return scores.choose(candidates)
}

// choose keeps the best candidate if it is likely, those that are near it, and
// any on a second subject: one that is likely without a word of the better ones.
func (r ranking) choose(candidates []candidate) []Match {
	if len(candidates) == 0 || candidates[0].score < likely {
		return nil
	}
	var matches []Match
	spent := make([]bool, len(r.terms))
	for _, c := range candidates {
		if c.score < candidates[0].score*nearBest && !c.isDeclared() && r.of(c.without(spent)) < likely {
			continue
		}
		for _, hit := range c.hits {
			spent[hit.term] = true
		}
		matched, reason := r.explain(c.evidence)
		if c.isDeclared() {
			reason = strings.TrimSuffix("declares "+english.List(slices.Concat(c.keywords, c.patterns), "and")+"; "+reason, "; ")
		}
		matches = append(matches, Match{c.entry, math.Round(1000*c.score/(c.score+likely)) / 1000, matched, c.patterns, reason, index.Lazy})
	}
	return matches
}

func newRanking(q *query, found []evidence) ranking {
	// Outside these sizes, in bytes, chance was not measured.
	const smallestStore, usualStore, largestStore, bytesOfEntry = 4_000, 65_000, 500_000, 130
	r := ranking{query: q, worth: make([]float64, len(q.terms))}
	holders, lastHolder := make([]int, len(q.terms)), make([]int, len(q.terms))
	size := 0
	for i, evidence := range found {
		size += evidence.length
		for _, hit := range evidence.hits {
			if lastHolder[hit.term] != i+1 {
				lastHolder[hit.term] = i + 1
				holders[hit.term]++
			}
		}
	}
	topics, pasted := float64(len(found)), 0.0
	for t, term := range q.terms {
		rarity := math.Log1p((topics+1)/float64(max(holders[t], 1))) / math.Log1p(topics+1)
		r.worth[t] = term.weight * math.Pow(rarity, rarityPower)
		if term.isPasted && holders[t] > 0 {
			pasted += r.worth[t]
		}
		if !term.isPiece {
			r.asked += term.weight
		}
	}
	total := 0.0
	for t, term := range q.terms {
		if term.isPasted {
			r.worth[t] *= min(1, pastedWorth/pasted)
		}
		if !term.isPasted || holders[t] > 0 {
			total += r.worth[t]
		}
	}
	r.meanLength = float64(size) / topics
	size = min(max(size+bytesOfEntry*len(found), smallestStore), largestStore)
	r.chance = math.Pow(max(total, 1), taskPower) * math.Pow(float64(size)/usualStore, storePower)
	return r
}

// of scores one topic: BM25 over weighted fields, and its best passage.
func (r ranking) of(found evidence) float64 {
	const shortBody = 10 // keeps an empty body from dividing by zero
	weights := [...]float64{
		inName: nameWeight, inDescription: descriptionWeight, inHeadings: headingWeight,
		inBody: (r.meanLength + shortBody) / float64(found.length+shortBody),
	}
	if len(found.hits) == 0 {
		return 0
	}
	counts := make([]float64, len(r.terms))
	described := 0.0
	for _, hit := range found.hits {
		if term := r.terms[hit.term]; counts[hit.term] == 0 && (hit.field == inName && !term.isPiece || term.isIdentifier) {
			described += term.weight
		}
		counts[hit.term] += weights[hit.field]
	}
	score := passageWeight * r.bestPassage(found.hits)
	for t, count := range counts {
		score += r.worth[t] * count / (count + saturation)
	}
	if score /= r.chance; described >= explained*max(r.asked, 1) {
		return max(score, likely+score/10)
	}
	return score
}

// bestPassage returns the most worth that any short stretch of the body holds.
func (r ranking) bestPassage(hits []hit) float64 {
	first := slices.IndexFunc(hits, func(h hit) bool { return h.field == inBody })
	if first < 0 {
		return 0
	}
	inWindow := make([]int, len(r.terms))
	held, best := 0.0, 0.0
	for _, hit := range hits[first:] {
		if inWindow[hit.term]++; inWindow[hit.term] == 1 {
			held += r.worth[hit.term]
		}
		for ; hit.position-hits[first].position > passageBytes; first++ {
			if inWindow[hits[first].term]--; inWindow[hits[first].term] == 0 {
				held -= r.worth[hits[first].term]
			}
		}
		best = max(best, held)
	}
	return best
}

// explain returns the task's words that count most for a topic, and says where it has them.
func (r ranking) explain(found evidence) (matched []string, reason string) {
	const most = 6
	var firsts []hit
	for _, h := range found.hits {
		isFragment := r.terms[h.term].isPiece && len(r.terms[h.term].written) < len("abc")
		if !isFragment && !slices.ContainsFunc(firsts, func(first hit) bool { return first.term == h.term }) {
			firsts = append(firsts, h)
		}
	}
	slices.SortStableFunc(firsts, func(a, b hit) int { return cmp.Compare(r.worth[b.term], r.worth[a.term]) })
	matched = []string{}
	var byField [inBody + 1][]string
	for _, h := range firsts[:min(len(firsts), most)] {
		matched = append(matched, r.terms[h.term].written)
		byField[h.field] = append(byField[h.field], r.terms[h.term].written)
	}
	var parts []string
	for field, name := range [...]string{inName: "name", inDescription: "description", inHeadings: "headings", inBody: "body"} {
		if len(byField[field]) > 0 {
			parts = append(parts, name+" has "+strings.Join(byField[field], ", "))
		}
	}
	return matched, strings.Join(parts, "; ")
}
