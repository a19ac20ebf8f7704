package index

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/topictext"
	"github.com/claude-memories/claude-memories/parse"
)

// SessionOptions adjust [Session]. The zero value is the default.
type SessionOptions struct {
	// Budget is the most tokens that the layer may hold, though core entries always stay.
	Budget *int
	// Folder is where the entries' paths point: ".deltamind" by default.
	Folder string
}

// A group is the items that share one entry of a session layer.
type group struct {
	name     string
	summary  string
	priority parse.Priority
	items    []parse.Item
	lines    []string
}

// Session returns a snapshot as the kernel's session layer. Secrets in it are masked.
func Session(snapshot *parse.Snapshot, options SessionOptions) Table {
	groups := standingGroups(snapshot.Items)
	groups = append(groups, recentGroup(snapshot, groups))
	groups = slices.DeleteFunc(groups, func(g group) bool { return len(g.lines) == 0 })

	entries := []Entry{}
	spent := 0
	for _, g := range groups {
		entry := g.entry(cmp.Or(options.Folder, ".deltamind"))
		if spent += entry.Tokens; g.priority != parse.Core && options.Budget != nil && spent > *options.Budget {
			break
		}
		entries = append(entries, entry)
	}
	budget := BudgetOf(entries)
	budget.AverageTask = budget.AlwaysLoaded + (budget.OnDemand+1)/2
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

func standingGroups(items []parse.Item) []group {
	isActive := func(kind parse.ItemKind) func(parse.Item) bool {
		return func(item parse.Item) bool {
			return item.Kind == kind && item.Status == parse.Active && !item.IsBranch()
		}
	}
	isOpenBranch := func(item parse.Item) bool {
		return item.IsBranch() && (item.Status == parse.Tentative || item.Status == parse.Active)
	}
	collect := func(name, summary string, priority parse.Priority, holds func(parse.Item) bool) group {
		g := group{name: name, summary: summary, priority: priority}
		for _, item := range items {
			if holds(item) {
				g.items, g.lines = append(g.items, item), append(g.lines, bullet(item.Summary))
			}
		}
		return g
	}
	return []group{
		collect("constraints", "Constraints that hold in this session", parse.Core, isActive(parse.Constraint)),
		collect("decisions", "Decisions made in this session", parse.Core, isActive(parse.Decision)),
		collect("goals", "Goals of this session", parse.Core, isActive(parse.Goal)),
		collect("tasks", "Tasks still open in this session", parse.Domain, isActive(parse.Task)),
		collect("branches", "Alternatives not yet decided in this session", parse.Domain, isOpenBranch),
	}
}

// bullet indents further lines, so that one item cannot pass for two.
func bullet(text string) string {
	lines := strings.FieldsFunc(secret.Hide(text), func(r rune) bool { return r == '\n' || r == '\r' })
	return "- " + strings.Join(lines, "\n  ")
}

func (g group) entry(folder string) Entry {
	body := strings.Join(g.lines, "\n")
	// Each item has its own turn at the keywords, so that a long one does not crowd out the rest.
	texts := make([]topictext.Text, len(g.items))
	for i, item := range g.items {
		texts[i].Body = secret.Hide(item.Summary)
	}
	return Entry{
		ID:       "deltamind-" + g.name,
		Path:     path.Join(folder, g.name+".md"),
		Keywords: orElse(takeTurns(extractKeywords(texts)), g.name),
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

func takeTurns(lists [][]string) []string {
	var keywords []string
	for rank := range mostKeywords {
		for _, list := range lists {
			if rank < len(list) && len(keywords) < mostKeywords && !slices.Contains(keywords, list[rank]) {
				keywords = append(keywords, list[rank])
			}
		}
	}
	return keywords
}
