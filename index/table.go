package index

import (
	"errors"
	"math"

	"github.com/claude-memories/claude-memories/internal/jsonfile"
	"github.com/claude-memories/claude-memories/parse"
)

const formatVersion = "1.0.0"

// Table is the content of index.json, which the kernel calls a LoadoutIndex.
type Table struct {
	Version string `json:"version"`
	// Generated is a time in RFC 3339 form. It never comes from the clock, so the same store gives the same table.
	Generated string `json:"generated"`
	// GeneratedAt repeats Generated in a session layer, as DeltaMind does.
	GeneratedAt string `json:"generatedAt,omitempty"`
	// Source is the path of MEMORY.md. It is empty if the store has none.
	Source string `json:"source,omitempty"`
	// LazyLoad tells the kernel that an entry's file is read only when a task needs it.
	LazyLoad bool    `json:"lazyLoad,omitempty"`
	Entries  []Entry `json:"entries"`
	Budget   Budget  `json:"budget"`
}

// Entry tells the kernel when to load one file. Its lists are never nil, because a JSON null crashes the kernel.
type Entry struct {
	ID       string         `json:"id"`
	Path     string         `json:"path"`
	Keywords []string       `json:"keywords"`
	Patterns []string       `json:"patterns"`
	Priority parse.Priority `json:"priority"`
	Summary  string         `json:"summary"`
	Triggers parse.Triggers `json:"triggers"`
	Tokens   int            `json:"tokens_est"`
	Lines    int            `json:"lines"`
	// Layer and Body are set only in a session layer, whose entries carry their own text.
	Layer string `json:"layer,omitempty"`
	Body  string `json:"body,omitempty"`
}

// Budget estimates, in tokens, what a table costs to load.
type Budget struct {
	// AlwaysLoaded is MEMORY.md and the core entries.
	AlwaysLoaded int `json:"always_loaded_est"`
	// OnDemand is all the other entries.
	OnDemand int `json:"on_demand_total_est"`
	// AverageTask estimates what one task loads on demand.
	AverageTask int `json:"avg_task_load_est"`
	// ObservedTask is what one task really loaded on average. It is nil without a usage log.
	ObservedTask *float64 `json:"avg_task_load_observed"`
}

// BudgetOf adds up entries as the kernel does.
func BudgetOf(entries []Entry) Budget {
	var budget Budget
	domainEntries := 0
	for _, entry := range entries {
		if entry.Priority == parse.Core {
			budget.AlwaysLoaded += entry.Tokens
		} else {
			budget.OnDemand += entry.Tokens
		}
		if entry.Priority == parse.Domain {
			domainEntries++
		}
	}
	if domainEntries > 0 {
		budget.AverageTask = divideRounded(budget.OnDemand, domainEntries)
	}
	return budget
}

// divideRounded rounds to the nearest whole number, and a half upwards.
func divideRounded(total, count int) int {
	return (2*total + count) / (2 * count)
}

// storedTable is a table as another tool may have written it. JavaScript does not keep whole numbers apart from
// fractions, so the estimates are read as floats.
type storedTable struct {
	Table
	Entries []storedEntry `json:"entries"`
	Budget  struct {
		Budget
		AverageTask float64 `json:"avg_task_load_est"`
	} `json:"budget"`
}

type storedEntry struct {
	Entry
	Triggers *parse.Triggers `json:"triggers"`
	Tokens   float64         `json:"tokens_est"`
}

// ReadTable reads a LoadoutIndex that any tool wrote.
// An error completes a sentence that starts with the file's name.
func ReadTable(data []byte) (Table, error) {
	stored, err := jsonfile.Decode[storedTable](data)
	if err != nil {
		return Table{}, err
	}
	if stored.Entries == nil {
		return Table{}, errors.New(`is not a LoadoutIndex: it has no "entries"`)
	}

	table := stored.Table
	table.Budget = stored.Budget.Budget
	table.Budget.AverageTask = int(math.Round(stored.Budget.AverageTask))
	table.Entries = make([]Entry, len(stored.Entries))
	for i, entry := range stored.Entries {
		if entry.ID == "" {
			return Table{}, errors.New(`is not a LoadoutIndex: an entry has no "id"`)
		}
		table.Entries[i] = entry.withDefaults()
	}
	return table, nil
}

func (stored storedEntry) withDefaults() Entry {
	entry := stored.Entry
	entry.Keywords = emptyIfNil(entry.Keywords)
	entry.Patterns = emptyIfNil(entry.Patterns)
	entry.Triggers = triggersOrDefault(stored.Triggers)
	entry.Tokens = int(math.Ceil(stored.Tokens))
	return entry
}

func triggersOrDefault(declared *parse.Triggers) parse.Triggers {
	if declared == nil {
		return parse.DefaultTriggers()
	}
	return *declared
}

// emptyIfNil makes a list appear in JSON as [] and not as null.
func emptyIfNil(list []string) []string {
	if list == nil {
		return []string{}
	}
	return list
}
