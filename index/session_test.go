package index_test

import (
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

var session = &parse.Snapshot{
	Timestamp: "2026-05-04T09:30:00Z",
	Items: []parse.Item{
		{ID: "d-1", Kind: parse.Decision, Status: parse.Active, Summary: "Use Redis\nfor queues"},
		{ID: "d-2", Kind: parse.Decision, Status: parse.Superseded, Summary: "Use cron [superseded: too coarse]"},
		{ID: "c-1", Kind: parse.Constraint, Status: parse.Active, Summary: "Rotate " + storetest.Token},
		{ID: "t-1", Kind: parse.Task, Status: parse.Active, Summary: "Add an alert"},
		{ID: "b-1", Kind: parse.Hypothesis, Status: parse.Tentative, Summary: "Push | poll", Tags: []string{"branch"}},
		{ID: "h-1", Kind: parse.Hypothesis, Status: parse.Tentative, Summary: "It may be DNS"},
	},
	Log: []parse.Delta{{ID: "d-2"}, {ID: "d-1"}, {TargetID: "d-2"}, {TargetID: "d-1"}, {ID: "t-1"}, {ID: "h-1"}},
}

func TestSessionLayer(t *testing.T) {
	layer := index.Session(session, index.SessionOptions{})
	var got []string
	for _, entry := range layer.Entries {
		got = append(got, strings.Join([]string{entry.ID, entry.Path, string(entry.Priority), entry.Body}, " "))
	}
	want := []string{
		"deltamind-constraints .deltamind/constraints.md core - Rotate ghp_" + strings.Repeat("*", 36),
		"deltamind-decisions .deltamind/decisions.md core - Use Redis\n  for queues",
		"deltamind-tasks .deltamind/tasks.md domain - Add an alert",
		"deltamind-branches .deltamind/branches.md domain - Push | poll",
		"deltamind-recent .deltamind/recent.md domain - Added 1 decision and 1 task\n- Revised 1 decision\n" +
			"- Dropped: Use cron [superseded: too coarse]\n- Unconfirmed: It may be DNS",
	}
	checkEqual(t, want, got)
	checkEqual(t, index.Budget{AlwaysLoaded: 19, OnDemand: 39, AverageTask: 39}, layer.Budget)
}

func TestABudgetKeepsCoreAndThenWhatFits(t *testing.T) {
	for budget, want := range map[int]int{0: 2, 22: 2, 23: 3, 27: 4, 58: 5} {
		got := len(index.Session(session, index.SessionOptions{Budget: &budget}).Entries)
		if got != want {
			t.Errorf("%d tokens allow %d entries, want %d", budget, got, want)
		}
	}
}
