// Package rank finds the topics that share a task's words.
//
// [Corpus.Search] works in four steps, each in a file of its own:
//
//   - query.go turns the task into weighted terms;
//   - evidence.go finds those terms in every topic;
//   - signals.go judges a topic in several ways, each with a score and a reason;
//   - fuse.go combines a topic's signals into one [Candidate].
//
// [Search.Choose], in choose.go, then decides which candidates are worth loading.
// [Corpus.SearchStrictly] fuses the signals in another way, for the texts of a conversation.
package rank

import (
	"cmp"
	"slices"

	"github.com/claude-memories/claude-memories/internal/topictext"
	"github.com/claude-memories/claude-memories/internal/words"
)

// Corpus is the topics among which a task is ranked.
type Corpus struct {
	texts    []topictext.Text
	language words.Language
	weights  weights
}

// NewCorpus returns a corpus with the default weights.
func NewCorpus(texts []topictext.Text) Corpus {
	return Corpus{texts: texts, language: topictext.Language(texts), weights: defaultWeights}
}

// Search is one task, scored against every topic of a corpus.
type Search struct {
	// Candidates are the topics that have any term or declared word of the task, best first.
	Candidates []Candidate

	scorer scorer
}

// Search scores every topic for a task.
func (c Corpus) Search(task string) Search {
	search, _ := c.judgeAll(newQuery(task, c.language, c.weights))
	search.sort()
	return search
}

// judgeAll returns a search whose candidates are in the order of the topics, and the evidence of every topic.
func (c Corpus) judgeAll(query *query) (Search, []evidence) {
	if len(c.texts) == 0 || query.isBlank() {
		return Search{}, nil
	}
	found := query.findIn(c.texts)
	search := Search{scorer: newScorer(query, found, c.weights)}
	for topic, text := range c.texts {
		candidate := search.scorer.judge(topic, found[topic], query.declaredBy(text))
		if candidate.Score > 0 {
			search.Candidates = append(search.Candidates, candidate)
		}
	}
	return search, found
}

func (s Search) sort() {
	slices.SortStableFunc(s.Candidates, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
}
