// Package overview gathers what the stats command says about each store: its budget, its health and its use.
//
// Start with [Summarise]. A [Store] is both the command's JSON and the input of the other formats: [Text] for a
// terminal, and package htmlpage for a browser.
package overview

import (
	"cmp"
	"slices"
	"time"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/history"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/validate"
)

// Source is a parsed store, with the facts about it that come from outside.
type Source struct {
	Parsed   *parse.Store
	Findings []validate.Finding
	// PathOf turns a path of the store into the one to show.
	PathOf func(path string) string
	// Name tells the store from the user's other stores, as in "~/src/shop".
	Name string
	// Changed maps the path of each file to the time of its last change, if that is known.
	Changed  map[string]time.Time
	Commands Commands
}

// Commands are shell commands that act on one store.
type Commands struct {
	// Validate lists the findings, and Fix applies their fixes.
	Validate, Fix string
	// Compact makes room in the index file.
	Compact string
}

// Store is the overview of one store.
type Store struct {
	index.Stats
	// Agent is the agent whose layout the store has, spelled as for --agent.
	Agent string `json:"agent"`
	// Project is the folder of the project that the store is about. It is empty if that is unknown.
	Project string `json:"project"`
	// Stranded is true if the project's folder no longer exists.
	Stranded bool `json:"stranded"`
	Errors   int  `json:"errors"`
	Warnings int  `json:"warnings"`
	// LastChanged is the latest of the times in [Source.Changed].
	LastChanged time.Time `json:"lastChanged,omitzero"`
	// Usage is nil unless transcripts were read. Its topics are in the order of the parsed store's.
	Usage *history.Usage `json:"usage,omitempty"`

	Source Source `json:"-"`
	// Load is how the index file stands to the agent's load limit.
	Load parse.Load `json:"-"`
}

// Summarise measures a store and counts its findings. The caller fills in Agent, Project, Stranded and Usage.
func Summarise(source Source) Store {
	store := Store{
		Stats:  index.Measure(source.Parsed, index.StatsOptions{PathOf: source.PathOf}),
		Source: source,
		Load:   source.Parsed.Measure(parse.Limit{}),
	}
	for _, finding := range source.Findings {
		switch finding.Severity {
		case validate.Error:
			store.Errors++
		case validate.Warning:
			store.Warnings++
		case validate.Note:
		}
	}
	for _, changed := range source.Changed {
		if changed.After(store.LastChanged) {
			store.LastChanged = changed
		}
	}
	return store
}

// Layout names the store's agent for a person.
func (s Store) Layout() string {
	return cmp.Or(s.Source.Parsed.Layout.Agent, "Claude Code")
}

// Topics returns the number of the store's topics.
func (s Store) Topics() int {
	return len(s.Source.Parsed.Topics)
}

// HasLimit reports whether the store has an index file of which the agent loads only so much.
func (s Store) HasLimit() bool {
	isLimited := s.Load.Limit.Lines != parse.NoLimit || s.Load.Limit.Chars != parse.NoLimit
	return isLimited && !s.Source.Parsed.NoIndex
}

// LimitPercent returns how much of its load limit the store uses, rounded down. It is 0 if there is no limit.
func (s Store) LimitPercent() int {
	if !s.HasLimit() {
		return 0
	}
	return int(s.Load.Percent())
}

// HasHistory reports whether any conversation was found for the store's usage to rest on.
func (s Store) HasHistory() bool {
	return s.Usage != nil && s.Usage.Conversations > 0
}

// IsNeverUsed reports whether the topic at an index was neither read nor shown in the conversations that were found.
// A topic that the agent always loads leaves no trace in a transcript, so it never counts as unused.
func (s Store) IsNeverUsed(topic int) bool {
	return s.HasHistory() && s.Usage.Topics[topic].Uses() == 0 && !s.Source.Parsed.Topics[topic].AlwaysLoaded
}

// NeverUsed returns the paths of the topics for which [Store.IsNeverUsed] holds.
func (s Store) NeverUsed() []string {
	var paths []string
	for i := range s.Topics() {
		if s.IsNeverUsed(i) {
			paths = append(paths, s.Usage.Topics[i].Path)
		}
	}
	return paths
}

// SortWorstFirst puts the stores that need attention first: those with errors, then stranded ones, then those with
// warnings, and then the fullest.
func SortWorstFirst(stores []Store) {
	slices.SortStableFunc(stores, func(a, b Store) int {
		return cmp.Or(
			cmp.Compare(b.Errors, a.Errors),
			trueFirst(a.Stranded, b.Stranded),
			cmp.Compare(b.Warnings, a.Warnings),
			cmp.Compare(b.LimitPercent(), a.LimitPercent()),
			cmp.Compare(a.Source.Name, b.Source.Name),
		)
	})
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}

// Totals adds up several stores.
type Totals struct {
	Stores, Topics, Errors, Warnings, Stranded int
}

// Total adds up the stores.
func Total(stores []Store) Totals {
	totals := Totals{Stores: len(stores)}
	for _, store := range stores {
		totals.Topics += store.Topics()
		totals.Errors += store.Errors
		totals.Warnings += store.Warnings
		if store.Stranded {
			totals.Stranded++
		}
	}
	return totals
}

// Date writes the day of a time in UTC, so that the output does not depend on the time zone. It is "" for zero.
func Date(moment time.Time) string {
	if moment.IsZero() {
		return ""
	}
	return moment.UTC().Format(time.DateOnly)
}
