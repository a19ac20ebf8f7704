package suggest

import (
	"maps"
	"slices"

	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/parse"
)

// mostTopicsCompared bounds the search for a related topic, which is only a hint.
// The topics that share a claim's rarest words are compared first.
const mostTopicsCompared = 200

// A subjectIndex finds topics by the words of their names and descriptions.
type subjectIndex struct {
	topics []*parse.Topic
	// stems[i] is the subject of topics[i].
	stems [][]string
	// topicsWith maps a stem to positions in topics.
	topicsWith map[string][]int
}

func newSubjectIndex(topics []*parse.Topic) *subjectIndex {
	index := &subjectIndex{topics: topics, topicsWith: map[string][]int{}}
	for i, topic := range topics {
		stems := sentence.Stems(topic.Name + ". " + topic.Description)
		index.stems = append(index.stems, stems)
		for _, stem := range stems {
			index.topicsWith[stem] = append(index.topicsWith[stem], i)
		}
	}
	return index
}

// closest returns the first topic that shares most of a claim's stems.
// It returns nil unless that is at least half of them, and at least two.
func (x *subjectIndex) closest(claim string) *parse.Topic {
	stems := sentence.Stems(claim)
	needed := max(2, (len(stems)+1)/2)
	var closest *parse.Topic
	for _, i := range x.candidates(stems) {
		shared := sentence.CountShared(stems, x.stems[i])
		if shared >= needed {
			closest = x.topics[i]
			needed = shared + 1
		}
	}
	return closest
}

// candidates returns, in order, the positions of topics that have one of the stems.
func (x *subjectIndex) candidates(stems []string) []int {
	rarestFirst := slices.SortedStableFunc(slices.Values(stems), func(a, b string) int {
		return len(x.topicsWith[a]) - len(x.topicsWith[b])
	})
	found := map[int]bool{}
	for _, stem := range rarestFirst {
		for _, position := range x.topicsWith[stem] {
			if len(found) == mostTopicsCompared {
				break
			}
			found[position] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}
