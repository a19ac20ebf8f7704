package render

import (
	"fmt"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/terminal"
)

// Indexed is the result of writing or checking one index.json.
type Indexed struct {
	Path    string       `json:"path"`
	Status  IndexStatus  `json:"status"`
	Entries int          `json:"entries"`
	Budget  index.Budget `json:"budget"`
	index.Difference
}

// IndexStatus says whether an index.json matches its store.
type IndexStatus string

// The statuses of an index.
const (
	Written   IndexStatus = "written"
	Unchanged IndexStatus = "unchanged"
	Stale     IndexStatus = "stale"
	Absent    IndexStatus = "absent"
)

// Indexes gives each index a line. For a stale one it names the entries that differ, and offers updateCommand.
func (t Terminal) Indexes(indexes []Indexed, updateCommand string) string {
	p := t.page()
	for _, result := range indexes {
		figures := fmt.Sprintf("%s, %s always loaded, %s on demand.",
			english.Count(result.Entries, "entry"),
			english.Count(result.Budget.AlwaysLoaded, "token"),
			english.Number(result.Budget.OnDemand),
		)
		if result.Budget.ObservedTask != nil {
			observed := english.Count(int(*result.Budget.ObservedTask), "token")
			figures += " Observed load: " + observed + " a task."
		}
		switch result.Status {
		case Written:
			p.line(plain("Wrote " + result.Path + ": " + figures))
		case Unchanged:
			p.line(plain(result.Path + " is up to date: " + figures))
		case Stale, Absent:
			p.staleIndex(result, updateCommand)
		}
	}
	return p.String()
}

func (p *page) staleIndex(result Indexed, updateCommand string) {
	p.line(p.paint(terminal.Bold, result.Path), plain(" is "), p.paint(terminal.Red, string(result.Status)))
	p.entryChanges("added", result.Added)
	p.entryChanges("removed", result.Removed)
	p.entryChanges("changed", result.Changed)
	if len(result.Added)+len(result.Removed)+len(result.Changed) == 0 {
		p.line(plain("  the budget, an option or the order of entries differs"))
	}
	p.line(plain("  hint: run " + updateCommand))
}

func (p *page) entryChanges(verb string, ids []string) {
	for _, id := range ids {
		p.line(plain(fmt.Sprintf("  %-8s %s", verb, id)))
	}
}
