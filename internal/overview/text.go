package overview

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/history"
	"github.com/claude-memories/claude-memories/internal/terminal"
)

// notApplicable fills a cell for which a store has no figure.
const notApplicable = "–"

// Text renders overviews for a terminal. Its wording and layout are not stable.
type Text struct {
	Color bool
}

func line(format string, values ...any) string {
	return terminal.Line(fmt.Sprintf(format, values...)) + "\n"
}

// Budget returns the store's statistics for its charts, with the paths of topics as the rest of the text has them.
func (Text) Budget(store Store) index.Stats {
	stats := store.Stats
	// The charts take an index file that has lines to be always loaded.
	if store.Source.Parsed.Layout.IndexIsSearched {
		stats.Lines = 0
	}
	stats.Largest = slices.Clone(stats.Largest)
	for i, topic := range stats.Largest {
		stats.Largest[i].Path = shortPath(store, topic.Path)
	}
	return stats
}

// shortPath leaves out the store's folder if that lies outside the working directory. The path to an agent's own
// store is long, and the heading already gives it.
func shortPath(store Store, topicPath string) string {
	folder := store.Source.PathOf(path.Dir(store.Source.Parsed.Memory.Path))
	if !strings.HasPrefix(folder, "../") && !strings.HasPrefix(folder, "~/") {
		return topicPath
	}
	return strings.TrimPrefix(topicPath, folder+"/")
}

// Details returns what follows a store's charts: the use of its topics, if that is known, its layout and its health.
func (t Text) Details(store Store) string {
	var text strings.Builder
	if store.Usage != nil {
		text.WriteString("\n" + t.usage(store))
	}
	name := store.Layout()
	layout := strings.ToUpper(name[:1]) + name[1:] + " layout"
	if store.Source.Parsed.NoIndex {
		layout += ", with no index file"
	} else if !store.HasLimit() {
		layout += ", with no load limit"
	}
	health := problems(store.Errors, store.Warnings)
	text.WriteString("\n" + line("%s: %s in %s.", layout, health, english.Count(store.Topics(), "topic")))
	if store.Errors+store.Warnings > 0 {
		text.WriteString(line("To see the findings: %s", store.Source.Commands.Validate))
	}
	if store.Stranded {
		text.WriteString(line("The store is stranded: its project, %s, no longer exists.", store.Project))
	}
	return text.String()
}

func problems(errors, warnings int) string {
	var counts []string
	if errors > 0 {
		counts = append(counts, english.Count(errors, "error"))
	}
	if warnings > 0 {
		counts = append(counts, english.Count(warnings, "warning"))
	}
	return cmp.Or(english.List(counts, "and"), "no problems")
}

func (t Text) usage(store Store) string {
	if !store.HasHistory() {
		return line("Use is unknown: no Claude Code transcript of this project was found.")
	}
	var text strings.Builder
	conversations := english.Count(store.Usage.Conversations, "conversation")
	text.WriteString(line("Use in %s over %s", conversations, english.Count(store.Usage.Days, "day")))
	used := usedTopics(store)
	if len(used.Rows) > 0 {
		text.WriteString(used.Show(t.Color))
	} else {
		text.WriteString(line("  No topic was read or shown."))
	}

	neverUsed := store.NeverUsed()
	if len(neverUsed) > 0 {
		topics := english.Count(store.Topics(), "topic")
		text.WriteString("\n" + line("Never used: %s of %s", english.Number(len(neverUsed)), topics))
	}
	for _, topicPath := range neverUsed {
		text.WriteString(line("  %s", shortPath(store, topicPath)))
	}
	return text.String()
}

// usedTopics lists the topics that were used, the most used first.
func usedTopics(store Store) terminal.Table {
	table := terminal.Table{Indent: "  ", Columns: []terminal.Column{
		{Title: "read", IsNumeric: true},
		{Title: "shown", IsNumeric: true},
		{Title: "last used"},
		{Title: "topic"},
	}}
	mostUsedFirst := func(a, b history.TopicUsage) int { return cmp.Compare(b.Uses(), a.Uses()) }
	for _, topic := range slices.SortedStableFunc(slices.Values(store.Usage.Topics), mostUsedFirst) {
		if topic.Uses() == 0 {
			break
		}
		lastUsed := notApplicable
		if topic.LastUsed != nil {
			lastUsed = Date(*topic.LastUsed)
		}
		table.Rows = append(table.Rows, []terminal.Cell{
			{Text: english.Number(topic.Reads)},
			{Text: english.Number(topic.Shown)},
			{Text: lastUsed},
			{Text: shortPath(store, topic.Path)},
		})
	}
	return table
}

// List gives each store one row of at most 100 columns, and then sums them up.
func (t Text) List(stores []Store) string {
	const maxWidth = 100
	table := terminal.Table{Columns: []terminal.Column{
		{Title: "project"},
		{Title: "layout"},
		{Title: "topics", IsNumeric: true},
		{Title: "limit", IsNumeric: true},
		{Title: "errors", IsNumeric: true},
		{Title: "warnings", IsNumeric: true},
		{Title: "changed"},
	}}
	hasUsage := slices.ContainsFunc(stores, func(store Store) bool { return store.Usage != nil })
	if hasUsage {
		table.Columns = append(table.Columns,
			terminal.Column{Title: "unused", IsNumeric: true},
			terminal.Column{Title: "chats", IsNumeric: true},
		)
	}
	for _, store := range stores {
		row := rowOf(store)
		if hasUsage {
			row = append(row, usageCells(store)...)
		}
		table.Rows = append(table.Rows, row)
	}
	table.Fit(0, maxWidth)
	return table.Show(t.Color) + "\n" + summary(Total(stores))
}

func rowOf(store Store) []terminal.Cell {
	project := terminal.Cell{Text: store.Source.Name}
	if store.Stranded {
		project = terminal.Cell{Text: store.Source.Name + " (stranded)", Style: terminal.Yellow}
	}
	return []terminal.Cell{
		project,
		{Text: store.Layout()},
		{Text: english.Number(store.Topics())},
		limitCell(store),
		countCell(store.Errors, terminal.Red),
		countCell(store.Warnings, terminal.Yellow),
		{Text: cmp.Or(Date(store.LastChanged), notApplicable)},
	}
}

func limitCell(store Store) terminal.Cell {
	if !store.HasLimit() {
		return terminal.Cell{Text: notApplicable, Style: terminal.Dim}
	}
	cell := terminal.Cell{Text: english.Number(store.LimitPercent()) + "%"}
	if store.Load.IsTruncated() {
		cell.Style = terminal.Red
	} else if store.Load.IsNearLimit() {
		cell.Style = terminal.Yellow
	}
	return cell
}

// countCell draws attention to a count that is not zero.
func countCell(count int, style terminal.Style) terminal.Cell {
	if count == 0 {
		style = terminal.Dim
	}
	return terminal.Cell{Text: english.Number(count), Style: style}
}

func usageCells(store Store) []terminal.Cell {
	if !store.HasHistory() {
		return []terminal.Cell{{Text: notApplicable, Style: terminal.Dim}, {Text: "0", Style: terminal.Dim}}
	}
	return []terminal.Cell{
		{Text: english.Number(len(store.NeverUsed()))},
		{Text: english.Number(store.Usage.Conversations)},
	}
}

func summary(totals Totals) string {
	text := line("%s with %s: %s.",
		english.Count(totals.Stores, "store"),
		english.Count(totals.Topics, "topic"),
		problems(totals.Errors, totals.Warnings),
	)
	if totals.Errors+totals.Warnings > 0 {
		text += line("To see the findings: claude-memories validate --all")
	}
	if totals.Stranded > 0 {
		text += line("A stranded store's project is gone. If it moved, run claude-memories stats in its new folder.")
	}
	return text
}
