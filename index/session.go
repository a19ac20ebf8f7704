package index

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/claude-memories/claude-memories/internal/keywords"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/topictext"
	"github.com/claude-memories/claude-memories/parse"
)

// SessionOptions adjust [Session]. The zero value is the default.
type SessionOptions struct {
	// Budget, if it is not nil, is the most tokens that the entries may add up to. Core entries are kept even if they
	// exceed it.
	Budget *int
	// Folder is where the entries' paths point. The default is ".deltamind".
	Folder string
}

// Session turns a snapshot into the kernel's session layer: a table with one entry each for the session's constraints,
// decisions, goals, open tasks, open alternatives and latest changes. Secrets are masked, even in a snapshot that the
// caller built without package parse.
func Session(snapshot *parse.Snapshot, options SessionOptions) Table {
	groups := currentGroups(snapshot.Items)
	groups = append(groups, recentGroup(snapshot, groups))

	entries := []Entry{}
	tokens := 0
	for _, group := range groups {
		if len(group.lines) == 0 {
			continue
		}
		entry := group.entry(cmp.Or(options.Folder, ".deltamind"))
		tokens += entry.Tokens
		isOverBudget := options.Budget != nil && tokens > *options.Budget
		if isOverBudget && entry.Priority != parse.Core {
			break
		}
		entries = append(entries, entry)
	}

	// For a session, DeltaMind expects a task to load the core entries and half of the rest.
	budget := BudgetOf(entries)
	budget.AverageTask = budget.AlwaysLoaded + divideRounded(budget.OnDemand, 2)

	generated := cmp.Or(snapshot.Timestamp, time.Unix(0, 0).UTC().Format(time.RFC3339))
	return Table{
		Version:     formatVersion,
		Generated:   generated,
		GeneratedAt: generated,
		Source:      "deltamind-session",
		Entries:     entries,
		Budget:      budget,
	}
}

// An itemGroup is the items of a snapshot that share one entry.
type itemGroup struct {
	name     string
	summary  string
	priority parse.Priority
	items    []parse.Item
	// lines are the bullets of the entry's body.
	lines []string
}

// currentGroups sorts the items that are still in force into groups, with the core groups first.
func currentGroups(items []parse.Item) []*itemGroup {
	constraints := &itemGroup{
		name:     "constraints",
		summary:  "Constraints that hold in this session",
		priority: parse.Core,
	}
	decisions := &itemGroup{name: "decisions", summary: "Decisions made in this session", priority: parse.Core}
	goals := &itemGroup{name: "goals", summary: "Goals of this session", priority: parse.Core}
	tasks := &itemGroup{name: "tasks", summary: "Tasks still open in this session", priority: parse.Domain}
	branches := &itemGroup{
		name:     "branches",
		summary:  "Alternatives not yet decided in this session",
		priority: parse.Domain,
	}
	groupOfKind := map[parse.ItemKind]*itemGroup{
		parse.Constraint: constraints,
		parse.Decision:   decisions,
		parse.Goal:       goals,
		parse.Task:       tasks,
	}

	for _, item := range items {
		group := groupOfKind[item.Kind]
		isCurrent := item.Status == parse.Active
		if item.IsBranch() {
			group = branches
			isCurrent = isCurrent || item.Status == parse.Tentative
		}
		if group != nil && isCurrent {
			group.items = append(group.items, item)
			group.lines = append(group.lines, bullet(item.Summary))
		}
	}
	return []*itemGroup{constraints, decisions, goals, tasks, branches}
}

// bullet writes text as a list item. It indents every line but the first, so that one item cannot look like two.
func bullet(text string) string {
	lines := strings.FieldsFunc(secret.Hide(text), func(r rune) bool { return r == '\n' || r == '\r' })
	return "- " + strings.Join(lines, "\n  ")
}

func (g *itemGroup) entry(folder string) Entry {
	body := strings.Join(g.lines, "\n")
	return Entry{
		ID:       "deltamind-" + g.name,
		Path:     path.Join(folder, g.name+".md"),
		Keywords: keywordsOr(g.chooseKeywords(), g.name),
		Patterns: []string{},
		Priority: g.priority,
		Summary:  g.summary,
		Triggers: parse.DefaultTriggers(),
		Tokens:   textfile.Tokens(body),
		Lines:    textfile.Lines(body),
		Layer:    "session",
		Body:     body,
	}
}

// chooseKeywords takes the best keyword of each item, then the second best of each, and so on. That way a long item
// does not crowd out the others.
func (g *itemGroup) chooseKeywords() []string {
	texts := make([]topictext.Text, len(g.items))
	for i, item := range g.items {
		texts[i].Body = secret.Hide(item.Summary)
	}
	keywordsOfItems := keywords.Choose(texts)

	var chosen []string
	for rank := range keywords.Max {
		for _, ofItem := range keywordsOfItems {
			if len(chosen) == keywords.Max {
				return chosen
			}
			if rank < len(ofItem) && !slices.Contains(chosen, ofItem[rank]) {
				chosen = append(chosen, ofItem[rank])
			}
		}
	}
	return chosen
}
