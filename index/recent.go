package index

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/parse"
)

// recentGroup tells what the last deltas changed. Items that another entry holds are only counted.
func recentGroup(snapshot *parse.Snapshot, others []group) group {
	const window = 10
	held := map[string]bool{}
	for _, other := range others {
		for _, item := range other.items {
			held[item.ID] = true
		}
	}
	recent := group{name: "recent", summary: "What changed last in this session", priority: parse.Domain}
	var added, revised []parse.Item
	for _, delta := range snapshot.Log[max(0, len(snapshot.Log)-window):] {
		isSubject := func(item parse.Item) bool { return item.ID == delta.Subject() }
		at := slices.IndexFunc(snapshot.Items, isSubject)
		if at < 0 {
			continue
		}
		item := snapshot.Items[at]
		isNew := !slices.ContainsFunc(recent.items, isSubject)
		if isNew {
			recent.items = append(recent.items, item)
		}
		switch {
		case !held[item.ID] && isNew:
			recent.lines = append(recent.lines, bullet(standing(item)+": "+item.Summary))
		case held[item.ID] && delta.TargetID == "":
			added = append(added, item)
		case held[item.ID] && !slices.ContainsFunc(revised, isSubject):
			revised = append(revised, item)
		}
	}
	recent.lines = slices.Concat(countLine("Added", added), countLine("Revised", revised), recent.lines)
	return recent
}

// standing labels an item, so that an agent does not take a guess or a dropped plan for a fact.
func standing(item parse.Item) string {
	switch {
	case item.Status == parse.Superseded:
		return "Dropped"
	case item.Status == parse.Resolved:
		return "Closed"
	case item.Status == parse.Tentative || item.Kind == parse.Hypothesis:
		return "Unconfirmed"
	}
	return "New " + nounFor(item)
}

func nounFor(item parse.Item) string {
	if item.IsBranch() {
		return "branch"
	}
	return strings.ReplaceAll(string(item.Kind), "_", " ")
}

func countLine(verb string, items []parse.Item) []string {
	var nouns []string
	counts := map[string]int{}
	for _, item := range items {
		if counts[nounFor(item)]++; counts[nounFor(item)] == 1 {
			nouns = append(nouns, nounFor(item))
		}
	}
	if len(nouns) == 0 {
		return nil
	}
	for i, noun := range nouns {
		nouns[i] = english.Count(counts[noun], noun)
	}
	return []string{bullet(verb + " " + english.List(nouns, "and"))}
}
