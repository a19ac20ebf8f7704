// Package route picks the topics that a task needs.
//
// Start with [New], which takes a store and the table that [index.Build] made of it, and call
// [Router.Plan] for each task. [Router.PlanWork] also takes files and commands, and
// [Router.Evaluate] scores the router on prompts whose right topics are known.
//
// A [Plan] has the form that the kernel defines. The kernel is the npm package
// @mcptoolshop/ai-loadout, which loads topics by the same tables.
package route

import (
	"cmp"
	"maps"
	"math"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/rank"
)

// defaultLimit is the most topics that a ranked plan loads on demand.
const defaultLimit = 5

// Matcher is a way to match a task to entries.
type Matcher string

// The matchers.
const (
	// Ranked weighs all of a topic's words, and picks only the topics that are likely to help.
	Ranked Matcher = "ranked"
	// Keywords gives exactly the kernel's result, which rests on an entry's keywords and patterns alone.
	Keywords Matcher = "keywords"
)

// Options adjust [Router.Plan]. The zero value is the default.
type Options struct {
	// Matcher defaults to Ranked.
	Matcher Matcher
	// Limit is the most entries to load on demand. It defaults to 5 when ranked, and otherwise to all.
	Limit int
	// Budget is the most tokens to load. Core entries always stay, and count towards it.
	Budget *int
}

// Router plans tasks against merged layers. It is safe for concurrent use.
type Router struct {
	merged merged
	corpus rank.Corpus
}

// New merges layers as the kernel does: an entry of a later layer replaces one with its id, and takes its place.
func New(layers ...Layer) *Router {
	all := merge(layers)
	return &Router{merged: all, corpus: rank.NewCorpus(all.texts)}
}

// Plan returns what to load for a task. The plan's own lists and maps belong to the caller.
func (r *Router) Plan(task string, options Options) Plan {
	if options.Matcher == Keywords {
		return r.newPlan(matchKeywords(r.merged.entries, task), options)
	}
	options.Limit = cmp.Or(options.Limit, defaultLimit)
	search := r.corpus.Search(task)
	plan := r.newPlan(r.matchesOf(search, search.Choose(r.isOnDemand)), options)
	if len(plan.OnDemand)+len(plan.OverBudget) == 0 {
		plan.Closest = r.matchesOf(search, search.Closest(r.isOnDemand))
	}
	return plan
}

func (r *Router) matchTask(task string, matcher Matcher) []Match {
	return r.Plan(task, Options{Matcher: matcher}).OnDemand
}

// newPlan returns the plan that loads the core entries, and as many of the matches as the options allow.
func (r *Router) newPlan(matches []Match, options Options) Plan {
	entries := r.merged.entries
	plan := Plan{
		Provenance: maps.Clone(r.merged.layerOf),
		Budget:     index.BudgetOf(entries),
		Conflicts:  r.merged.conflicts(),
		LayerNames: append([]string{}, r.merged.layerNames...),
	}
	plan.preloadCore(entries)
	plan.loadOnDemand(matches, cmp.Or(options.Limit, len(entries)), options.Budget)
	plan.listTheRest(entries)
	return plan
}

func (r *Router) isOnDemand(position int) bool { return isOnDemand(r.merged.entries[position]) }

func (r *Router) matchesOf(search rank.Search, candidates []rank.Candidate) []Match {
	matches := make([]Match, len(candidates))
	for i, candidate := range candidates {
		matched, reason := search.Explain(candidate)
		matches[i] = Match{
			Entry:           r.merged.entries[candidate.Topic],
			Score:           shownScore(candidate.Score),
			MatchedKeywords: append([]string{}, matched...),
			MatchedPatterns: append([]string{}, candidate.Declared.Patterns...),
			Reason:          reason,
			Mode:            index.Lazy,
		}
	}
	return matches
}

// shownScore maps a score to the kernel's range of 0 to 1, with 0.5 at the threshold and three decimals.
func shownScore(score float64) float64 {
	return math.Round(1000*score/(score+rank.Likely)) / 1000
}
