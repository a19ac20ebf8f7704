package index

import (
	"cmp"
	"path"
	"slices"

	"github.com/claude-memories/claude-memories/parse"
)

// maxLargest is the length of [Stats.Largest].
const maxLargest = 10

// Stats says how much of the load limit a store's MEMORY.md uses, and what its topics cost in tokens.
type Stats struct {
	// Path is the path of MEMORY.md, or of the store's folder if NoIndex is true.
	Path string `json:"path"`
	// Agent names the agent whose layout the store has, if that is known.
	Agent string `json:"agent,omitempty"`
	// NoIndex is true for a store that has no MEMORY.md and needs none.
	NoIndex bool `json:"noIndex,omitempty"`

	// Lines and Chars measure MEMORY.md as the agent does. MaxLines and MaxChars are the load limit, or 0 for none.
	Lines    int `json:"lines"`
	MaxLines int `json:"maxLines"`
	Chars    int `json:"chars"`
	MaxChars int `json:"maxChars"`
	// LostLines counts the lines past the load limit, which the agent never sees.
	LostLines int `json:"lostLines"`

	// AlwaysLoaded is the core topics. Its tokens include those of MEMORY.md, if the agent loads that.
	AlwaysLoaded Share `json:"alwaysLoaded"`
	// OnDemand is the other reachable topics.
	OnDemand Share `json:"onDemand"`
	// Orphans is the topics that MEMORY.md does not reach.
	Orphans Share `json:"orphans"`
	// AverageTaskTokens estimates what one task loads on demand, as [Budget.AverageTask] does.
	AverageTaskTokens int `json:"averageTaskTokens"`

	// ByType divides all topics by memory type, with the most tokens first.
	ByType []TypeShare `json:"byType"`
	// Largest lists the ten topics with the most tokens, largest first.
	Largest []TopicSize `json:"largest"`
}

// Share is a number of topics and their tokens.
type Share struct {
	Topics int `json:"topics"`
	Tokens int `json:"tokens"`
}

// TypeShare is the share of one memory type. Type is empty for the topics that have none.
type TypeShare struct {
	Type string `json:"type"`
	Share
}

// TopicSize is the size of one topic.
type TopicSize struct {
	Path   string `json:"path"`
	Tokens int    `json:"tokens"`
}

// StatsOptions adjust [Measure]. The zero value is the default.
type StatsOptions struct {
	// PathOf works as it does in [Options].
	PathOf func(path string) string
	// Limit overrides how much of MEMORY.md the agent loads.
	Limit parse.Limit
}

// Measure returns the statistics of a store.
func Measure(store *parse.Store, options StatsOptions) Stats {
	load := store.Measure(options.Limit)
	table := Build(store, Options{PathOf: options.PathOf, Orphans: true, Depth: DeclaredOnly})
	reachable := table.Entries[:countReachable(store.Topics)]

	stats := Stats{
		Path:              table.Source,
		Agent:             store.Layout.AgentName,
		NoIndex:           store.NoIndex,
		Lines:             load.Lines,
		MaxLines:          zeroIfNoLimit(load.Limit.Lines),
		Chars:             load.Chars,
		MaxChars:          zeroIfNoLimit(load.Limit.Chars),
		LostLines:         load.LostLines,
		AlwaysLoaded:      Share{Tokens: memoryTokens(store)},
		AverageTaskTokens: BudgetOf(reachable).AverageTask,
		ByType:            sharesByType(store.Topics, table.Entries),
		Largest:           largestTopics(table.Entries),
	}
	if store.NoIndex {
		stats.Path = pathOfOrDefault(store, options.PathOf)(path.Dir(store.Memory.Path))
		stats.MaxLines = 0
		stats.MaxChars = 0
	}
	for i, entry := range table.Entries {
		switch {
		case !store.Topics[i].Reachable:
			stats.Orphans.add(entry)
		case entry.Priority == parse.Core:
			stats.AlwaysLoaded.add(entry)
		default:
			stats.OnDemand.add(entry)
		}
	}
	return stats
}

func zeroIfNoLimit(limit int) int {
	if limit == parse.NoLimit {
		return 0
	}
	return limit
}

func (s *Share) add(entry Entry) {
	s.Topics++
	s.Tokens += entry.Tokens
}

// sharesByType takes the topics and their entries in the same order.
func sharesByType(topics []*parse.Topic, entries []Entry) []TypeShare {
	shares := []TypeShare{}
	positionOfType := map[string]int{}
	for i, topic := range topics {
		position, isListed := positionOfType[topic.Type]
		if !isListed {
			position = len(shares)
			positionOfType[topic.Type] = position
			shares = append(shares, TypeShare{Type: topic.Type})
		}
		shares[position].add(entries[i])
	}
	slices.SortFunc(shares, func(a, b TypeShare) int {
		return cmp.Or(cmp.Compare(b.Tokens, a.Tokens), cmp.Compare(a.Type, b.Type))
	})
	return shares
}

func largestTopics(entries []Entry) []TopicSize {
	sizes := make([]TopicSize, len(entries))
	for i, entry := range entries {
		sizes[i] = TopicSize{Path: entry.Path, Tokens: entry.Tokens}
	}
	slices.SortStableFunc(sizes, func(a, b TopicSize) int { return cmp.Compare(b.Tokens, a.Tokens) })
	return sizes[:min(len(sizes), maxLargest)]
}
