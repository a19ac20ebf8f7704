package index

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/parse"
)

// recentDeltas is how many changes, from the end of a snapshot's log, count as recent.
const recentDeltas = 10

// recentGroup describes the latest changes. It quotes an item only if none of the other groups has it, and counts
// the rest, so that the agent does not read the same text twice.
func recentGroup(snapshot *parse.Snapshot, others []*itemGroup) *itemGroup {
	inOtherGroup := itemIDs(others)
	recent := &itemGroup{name: "recent", summary: "What changed last in this session", priority: parse.Domain}
	var added, revised []parse.Item
	var quotes []string

	for _, delta := range snapshot.Log[max(0, len(snapshot.Log)-recentDeltas):] {
		isSubject := func(item parse.Item) bool { return item.ID == delta.Subject() }
		position := slices.IndexFunc(snapshot.Items, isSubject)
		if position < 0 {
			continue
		}
		item := snapshot.Items[position]
		isFirstChange := !slices.ContainsFunc(recent.items, isSubject)
		if isFirstChange {
			recent.items = append(recent.items, item)
		}

		switch {
		case !inOtherGroup[item.ID]:
			if isFirstChange {
				quotes = append(quotes, bullet(statusLabel(item)+": "+item.Summary))
			}
		case delta.TargetID == "":
			added = append(added, item)
		case !slices.ContainsFunc(revised, isSubject):
			revised = append(revised, item)
		}
	}

	recent.lines = slices.Concat(countingLine("Added", added), countingLine("Revised", revised), quotes)
	return recent
}

func itemIDs(groups []*itemGroup) map[string]bool {
	ids := map[string]bool{}
	for _, group := range groups {
		for _, item := range group.items {
			ids[item.ID] = true
		}
	}
	return ids
}

// statusLabel introduces a quoted item, so that the agent does not take a guess or a dropped plan for a fact.
func statusLabel(item parse.Item) string {
	switch {
	case item.Status == parse.Superseded:
		return "Dropped"
	case item.Status == parse.Resolved:
		return "Closed"
	case item.Status == parse.Tentative || item.Kind == parse.Hypothesis:
		return "Unconfirmed"
	default:
		return "New " + nounFor(item)
	}
}

func nounFor(item parse.Item) string {
	if item.IsBranch() {
		return "branch"
	}
	return strings.ReplaceAll(string(item.Kind), "_", " ")
}

// countingLine returns one bullet such as "- Added 2 decisions and 1 task", or none if there are no items.
func countingLine(verb string, items []parse.Item) []string {
	if len(items) == 0 {
		return nil
	}
	var nouns []string
	counts := map[string]int{}
	for _, item := range items {
		noun := nounFor(item)
		if counts[noun] == 0 {
			nouns = append(nouns, noun)
		}
		counts[noun]++
	}
	phrases := make([]string, len(nouns))
	for i, noun := range nouns {
		phrases[i] = english.Count(counts[noun], noun)
	}
	return []string{bullet(verb + " " + english.List(phrases, "and"))}
}
