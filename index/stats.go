package index

import (
	"cmp"
	"slices"

	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// Stats is a store's token budget.
type Stats struct {
	// Path is that of MEMORY.md.
	Path      string `json:"path"`
	Lines     int    `json:"lines"`
	MaxLines  int    `json:"maxLines"`
	Chars     int    `json:"chars"`
	MaxChars  int    `json:"maxChars"`
	LostLines int    `json:"lostLines"`

	// AlwaysLoaded is MEMORY.md and the core topics.
	AlwaysLoaded Share `json:"alwaysLoaded"`
	OnDemand     Share `json:"onDemand"`
	Orphans      Share `json:"orphans"`
	// AverageTaskTokens is the table's estimate of what one task loads on demand.
	AverageTaskTokens int `json:"averageTaskTokens"`
	// ByType and Largest cover all topics, with the most tokens first.
	ByType  []TypeShare `json:"byType"`
	Largest []TopicSize `json:"largest"`
}

// Share is a number of topics and their tokens.
type Share struct {
	Topics int `json:"topics"`
	Tokens int `json:"tokens"`
}

// TypeShare is the share of one memory type. Type is empty for topics without one.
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
	// PathOf is as in [Options].
	PathOf func(path string) string
	Limit  parse.Limit
}

// Measure returns the budget of a store.
func Measure(store *parse.Store, options StatsOptions) Stats {
	const mostLargest = 10
	load := store.Measure(options.Limit)
	table := Build(store, Options{PathOf: options.PathOf, Orphans: true, Depth: DeclaredOnly})
	entries := table.Entries
	stats := Stats{
		Path:  table.Source,
		Lines: load.Lines, MaxLines: load.Limit.Lines,
		Chars: load.Chars, MaxChars: load.Limit.Chars,
		LostLines:         load.LostLines,
		AlwaysLoaded:      Share{Tokens: textfile.Tokens(store.Memory.Text)},
		AverageTaskTokens: BudgetOf(entries[:countReachable(store.Topics)]).AverageTask,
		ByType:            []TypeShare{},
		Largest:           []TopicSize{},
	}
	byType := map[string]Share{}
	for i, entry := range entries {
		topic := store.Topics[i]
		switch {
		case !topic.Reachable:
			stats.Orphans = stats.Orphans.plus(entry)
		case entry.Priority == parse.Core:
			stats.AlwaysLoaded = stats.AlwaysLoaded.plus(entry)
		default:
			stats.OnDemand = stats.OnDemand.plus(entry)
		}
		byType[topic.Type] = byType[topic.Type].plus(entry)
		stats.Largest = append(stats.Largest, TopicSize{entry.Path, entry.Tokens})
	}
	for name, share := range byType {
		stats.ByType = append(stats.ByType, TypeShare{name, share})
	}
	slices.SortFunc(stats.ByType, func(a, b TypeShare) int { return cmp.Or(b.Tokens-a.Tokens, cmp.Compare(a.Type, b.Type)) })
	slices.SortStableFunc(stats.Largest, func(a, b TopicSize) int { return b.Tokens - a.Tokens })
	stats.Largest = stats.Largest[:min(len(stats.Largest), mostLargest)]
	return stats
}

func (s Share) plus(entry Entry) Share {
	return Share{s.Topics + 1, s.Tokens + entry.Tokens}
}
