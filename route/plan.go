// Package route picks the topics that a task needs.
package route

import (
	"cmp"
	"path"
	"slices"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/topictext"
	"github.com/claude-memories/claude-memories/parse"
)

const defaultLimit = 5

// Matcher is a way to match a task to entries.
type Matcher string

// The matchers.
const (
	// Ranked weighs all of a topic's words, and picks only those that are likely to help.
	Ranked Matcher = "ranked"
	// Keywords gives exactly the kernel's result.
	Keywords Matcher = "keywords"
)

// Layer is one dispatch table. An entry of a later layer replaces one with its id.
type Layer struct {
	Name  string
	Table index.Table
	// Store is what Table was built from, if that is at hand. Ranking then reads whole topics.
	Store *parse.Store
}

// Options adjust [Router.Plan]. The zero value is the default.
type Options struct {
	// Matcher defaults to Ranked.
	Matcher Matcher
	// Limit is the most entries to load on demand: by default 5 when ranked, else all.
	Limit int
	// Budget is the most tokens to load. Core entries always stay, and count towards it.
	Budget *int
}

// Plan is the kernel's LoadPlan.
type Plan struct {
	Preload  []Match `json:"preload"`
	OnDemand []Match `json:"onDemand"`
	// Manual holds every entry that was not chosen.
	Manual []index.Entry `json:"manual"`
	// Provenance maps each id to its layer.
	Provenance     map[string]string `json:"provenance"`
	Budget         index.Budget      `json:"budget"`
	Conflicts      []Conflict        `json:"conflicts"`
	LayerNames     []string          `json:"layerNames"`
	PreloadTokens  int               `json:"preloadTokens"`
	OnDemandTokens int               `json:"onDemandTokens"`
	// OverBudget holds the matches that were passed over for their size.
	OverBudget []Match `json:"-"`
}

// Match is a chosen entry, and why it was chosen.
type Match struct {
	Entry index.Entry `json:"entry"`
	// Score lies between 0 and 1.
	Score           float64    `json:"score"`
	MatchedKeywords []string   `json:"matchedKeywords"`
	MatchedPatterns []string   `json:"matchedPatterns"`
	Reason          string     `json:"reason"`
	Mode            index.Mode `json:"mode"`
}

// Conflict is an id that several layers define.
type Conflict struct {
	EntryID    string   `json:"entryId"`
	Layers     []string `json:"layers"`
	Resolution string   `json:"resolution"`
}

// Router plans tasks against merged layers.
type Router struct {
	entries []index.Entry
	// texts[i] is what is known of entries[i].
	texts []topictext.Text
	// merged holds what every plan shares.
	merged Plan
}

// New merges layers as the kernel does: a replaced entry keeps its place.
func New(layers ...Layer) *Router {
	size := 0
	for _, layer := range layers {
		size += len(layer.Table.Entries)
	}
	r := &Router{
		entries: make([]index.Entry, 0, size),
		texts:   make([]topictext.Text, 0, size),
		merged:  Plan{Provenance: make(map[string]string, size), Conflicts: []Conflict{}, LayerNames: []string{}},
	}
	places, replacedIn := make(map[string]int, size), map[string][]string{}
	for _, layer := range layers {
		r.merged.LayerNames = append(r.merged.LayerNames, layer.Name)
		for i, text := range layer.texts() {
			entry := layer.Table.Entries[i]
			if place, known := places[entry.ID]; known {
				// A table of the same file knows less of it than the store does.
				if path.Base(r.entries[place].Path) == path.Base(entry.Path) && text.Body == "" {
					text.Headings, text.Body, text.Declared = r.texts[place].Headings, r.texts[place].Body, r.texts[place].Declared
				}
				r.entries[place], r.texts[place] = entry, text
				replacedIn[entry.ID] = append(replacedIn[entry.ID], r.merged.Provenance[entry.ID])
			} else {
				places[entry.ID] = len(r.entries)
				r.entries, r.texts = append(r.entries, entry), append(r.texts, text)
			}
			r.merged.Provenance[entry.ID] = layer.Name
		}
	}
	for _, entry := range r.entries {
		if names := replacedIn[entry.ID]; names != nil {
			r.merged.Conflicts = append(r.merged.Conflicts, Conflict{entry.ID, append(names, r.merged.Provenance[entry.ID]), "override"})
		}
	}
	r.merged.Budget = index.BudgetOf(r.entries)
	return r
}

// Plan returns what to load for a task.
func (r *Router) Plan(task string, options Options) Plan {
	var matches []Match
	limit := options.Limit
	if options.Matcher == Keywords {
		matches, limit = matchKeywords(r.entries, task), cmp.Or(limit, len(r.entries))
	} else {
		matches, limit = r.rank(task), cmp.Or(limit, defaultLimit)
	}

	plan := r.merged
	plan.Preload, plan.OnDemand, plan.Manual = []Match{}, []Match{}, make([]index.Entry, 0, len(r.entries))
	chosen := map[string]bool{}
	for _, entry := range r.entries {
		if entry.Priority == parse.Core {
			plan.Preload = append(plan.Preload, Match{entry, 1, []string{}, []string{}, "core: always loaded", index.Eager})
			plan.PreloadTokens += entry.Tokens
			chosen[entry.ID] = true
		}
	}
	slices.SortStableFunc(plan.Preload, byScoreThenSize)
	for _, match := range matches {
		switch {
		case len(plan.OnDemand) == limit:
		case options.Budget != nil && plan.PreloadTokens+plan.OnDemandTokens+match.Entry.Tokens > *options.Budget:
			plan.OverBudget = append(plan.OverBudget, match)
		default:
			plan.OnDemand = append(plan.OnDemand, match)
			plan.OnDemandTokens += match.Entry.Tokens
			chosen[match.Entry.ID] = true
		}
	}
	for _, entry := range r.entries {
		if !chosen[entry.ID] {
			plan.Manual = append(plan.Manual, entry)
		}
	}
	return plan
}

func byScoreThenSize(a, b Match) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Entry.Tokens, b.Entry.Tokens))
}

// isOnDemand reports whether a task can choose the entry. The kernel takes an unknown priority for domain.
func isOnDemand(entry index.Entry) bool {
	return entry.Priority != parse.Core && entry.Priority != parse.Manual
}
