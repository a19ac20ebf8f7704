// Package overview gathers what the stats command says about each store: its budget, its health and its use.
//
// Start with [Viewpoint.Sources], and pass each source to [Summarise]. The resulting [Store] is the input of every
// format: [Report] for JSON, [Text] for a terminal, and package htmlpage for a browser.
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

// Store is the overview of one store.
type Store struct {
	index.Stats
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

	Source   Source             `json:"-"`
	Findings []validate.Finding `json:"-"`
	// Load is how the index file stands to the agent's load limit.
	Load parse.Load `json:"-"`
}

// Summarise measures a store and counts its findings.
func Summarise(source Source, findings []validate.Finding) Store {
	store := Store{
		Stats:    index.Measure(source.Parsed, index.StatsOptions{PathOf: source.PathOf}),
		Project:  source.Project,
		Stranded: source.Stranded,
		Source:   source,
		Findings: findings,
		Load:     source.Parsed.Measure(parse.Limit{}),
	}
	for _, finding := range findings {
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

// SetUsage adds the use of the store's topics, whose paths it spells like the store's other paths.
func (s *Store) SetUsage(usage history.Usage) {
	usage.Topics = slices.Clone(usage.Topics)
	for i, topic := range usage.Topics {
		usage.Topics[i].Path = s.Source.PathOf(topic.Path)
	}
	s.Usage = &usage
}

// Layout names the store's agent for a person.
func (s Store) Layout() string {
	return cmp.Or(s.Source.Parsed.Layout.AgentName, "Claude Code")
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

// Report is the JSON of the stats command.
type Report struct {
	Stores []Store `json:"stores"`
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
