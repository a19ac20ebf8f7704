package route

import (
	"cmp"
	"slices"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/parse"
)

// Plan says what to load for one task. It is the kernel's LoadPlan.
type Plan struct {
	// Preload lists the core entries, which every task loads.
	Preload []Match `json:"preload"`
	// OnDemand lists the entries that this task needs, best first.
	OnDemand []Match `json:"onDemand"`
	// Manual lists every entry that was not chosen.
	Manual []index.Entry `json:"manual"`
	// Provenance maps each id to its layer.
	Provenance     map[string]string `json:"provenance"`
	Budget         index.Budget      `json:"budget"`
	Conflicts      []Conflict        `json:"conflicts"`
	LayerNames     []string          `json:"layerNames"`
	PreloadTokens  int               `json:"preloadTokens"`
	OnDemandTokens int               `json:"onDemandTokens"`
	// OverBudget lists the matches that were passed over for their size.
	OverBudget []Match `json:"-"`
	// Closest lists the few entries that came nearest, if a ranked plan found no match for its task.
	Closest []Match `json:"-"`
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

// The lists of a plan are never nil, because null in its JSON crashes the kernel.

func (p *Plan) preloadCore(entries []index.Entry) {
	p.Preload = []Match{}
	for _, entry := range entries {
		if entry.Priority != parse.Core {
			continue
		}
		p.Preload = append(p.Preload, Match{
			Entry:           entry,
			Score:           1,
			MatchedKeywords: []string{},
			MatchedPatterns: []string{},
			Reason:          "core: always loaded",
			Mode:            index.Eager,
		})
		p.PreloadTokens += entry.Tokens
	}
	slices.SortStableFunc(p.Preload, byScoreThenSize)
}

// loadOnDemand takes matches in order up to the limit, and passes over those that do not fit the budget.
func (p *Plan) loadOnDemand(matches []Match, limit int, budget *int) {
	p.OnDemand = []Match{}
	for _, match := range matches {
		if len(p.OnDemand) == limit {
			return
		}
		if budget != nil && p.PreloadTokens+p.OnDemandTokens+match.Entry.Tokens > *budget {
			p.OverBudget = append(p.OverBudget, match)
			continue
		}
		p.OnDemand = append(p.OnDemand, match)
		p.OnDemandTokens += match.Entry.Tokens
	}
}

func (p *Plan) listTheRest(entries []index.Entry) {
	isChosen := map[string]bool{}
	for _, match := range slices.Concat(p.Preload, p.OnDemand) {
		isChosen[match.Entry.ID] = true
	}
	p.Manual = make([]index.Entry, 0, len(entries))
	for _, entry := range entries {
		if !isChosen[entry.ID] {
			p.Manual = append(p.Manual, entry)
		}
	}
}

func byScore(a, b Match) int { return cmp.Compare(b.Score, a.Score) }

func byScoreThenSize(a, b Match) int {
	return cmp.Or(byScore(a, b), cmp.Compare(a.Entry.Tokens, b.Entry.Tokens))
}

// isOnDemand reports whether a task can choose the entry. The kernel takes an unknown priority for domain.
func isOnDemand(entry index.Entry) bool {
	return entry.Priority != parse.Core && entry.Priority != parse.Manual
}
