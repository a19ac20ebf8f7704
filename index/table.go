// Package index builds ai-loadout dispatch tables, of a store or of a session snapshot.
package index

import (
	"cmp"
	"errors"
	"math"
	"reflect"

	"github.com/claude-memories/claude-memories/internal/jsonfile"
	"github.com/claude-memories/claude-memories/parse"
)

const formatVersion = "1.0.0"

// Table is the kernel's LoadoutIndex: the content of index.json.
type Table struct {
	Version   string `json:"version"`
	Generated string `json:"generated"`
	// GeneratedAt repeats Generated in a session layer, as DeltaMind does.
	GeneratedAt string  `json:"generatedAt,omitempty"`
	Source      string  `json:"source,omitempty"`
	LazyLoad    bool    `json:"lazyLoad,omitempty"`
	Entries     []Entry `json:"entries"`
	Budget      Budget  `json:"budget"`
}

// Entry tells the kernel when to load one file. Its lists are never nil, since null crashes the kernel.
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
	// Layer and Body are set in a session layer only.
	Layer string `json:"layer,omitempty"`
	Body  string `json:"body,omitempty"`
}

// Budget estimates, in tokens, what a table costs to load.
type Budget struct {
	AlwaysLoaded int `json:"always_loaded_est"`
	OnDemand     int `json:"on_demand_total_est"`
	AverageTask  int `json:"avg_task_load_est"`
	// ObservedTask is nil without a usage log.
	ObservedTask *float64 `json:"avg_task_load_observed"`
}

// BudgetOf adds up entries as the kernel does.
func BudgetOf(entries []Entry) Budget {
	var budget Budget
	domain := 0
	for _, entry := range entries {
		if entry.Priority == parse.Core {
			budget.AlwaysLoaded += entry.Tokens
		} else {
			budget.OnDemand += entry.Tokens
		}
		if entry.Priority == parse.Domain {
			domain++
		}
	}
	if domain > 0 {
		budget.AverageTask = (2*budget.OnDemand + domain) / (2 * domain)
	}
	return budget
}

// ReadTable reads a LoadoutIndex that any tool wrote.
// An error completes a sentence that starts with the file's name.
func ReadTable(data []byte) (Table, error) {
	// In JavaScript any number can have a fraction, so estimates are rounded.
	file, err := jsonfile.Decode[struct {
		Table
		Entries []struct {
			Entry
			Triggers *parse.Triggers `json:"triggers"`
			Tokens   float64         `json:"tokens_est"`
		} `json:"entries"`
		Budget struct {
			Budget
			AverageTask float64 `json:"avg_task_load_est"`
		} `json:"budget"`
	}](data)
	if err != nil {
		return Table{}, err
	}
	if file.Entries == nil {
		return Table{}, errors.New(`is not a LoadoutIndex: it has no "entries"`)
	}
	table := file.Table
	table.Entries, table.Budget = make([]Entry, len(file.Entries)), file.Budget.Budget
	table.Budget.AverageTask = int(math.Round(file.Budget.AverageTask))
	for i, read := range file.Entries {
		entry := read.Entry
		if entry.ID == "" {
			return Table{}, errors.New(`is not a LoadoutIndex: an entry has no "id"`)
		}
		entry.Keywords, entry.Patterns = orEmpty(entry.Keywords), orEmpty(entry.Patterns)
		entry.Triggers, entry.Tokens = *cmp.Or(read.Triggers, new(parse.DefaultTriggers())), int(math.Ceil(read.Tokens))
		table.Entries[i] = entry
	}
	return table, nil
}

func orEmpty[Item any](list []Item) []Item {
	if list == nil {
		return []Item{}
	}
	return list
}

// Difference says how two tables differ. The lists hold entries' ids.
type Difference struct {
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
	Changed []string `json:"changed"`
	// Stale is true for any difference, also in the order of entries or in the budget.
	Stale bool `json:"-"`
}

// Compare returns what changes from old to current, apart from the time of generation.
func Compare(old, current Table) Difference {
	difference := Difference{Added: []string{}, Removed: []string{}, Changed: []string{}}
	unmatched := make(map[string]Entry, len(old.Entries))
	for _, entry := range old.Entries {
		unmatched[entry.ID] = entry
	}
	for _, entry := range current.Entries {
		if before, known := unmatched[entry.ID]; !known {
			difference.Added = append(difference.Added, entry.ID)
		} else if !reflect.DeepEqual(before, entry) {
			difference.Changed = append(difference.Changed, entry.ID)
		}
		delete(unmatched, entry.ID)
	}
	for _, entry := range old.Entries {
		if _, left := unmatched[entry.ID]; left {
			difference.Removed = append(difference.Removed, entry.ID)
		}
	}
	old.Generated = current.Generated
	difference.Stale = !reflect.DeepEqual(old, current)
	return difference
}
