package suggest_test

import (
	"fmt"
	"strings"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/suggest"
)

type files = storetest.Files

const (
	redis    = "Use Redis for session storage"
	postgres = "Use Postgres for session storage"
)

// deciding returns a snapshot with one decision for each summary. The default options admit them all.
func deciding(summaries ...string) *parse.Snapshot {
	snapshot := &parse.Snapshot{}
	for i, summary := range summaries {
		snapshot.Items = append(snapshot.Items, parse.Item{
			ID:          fmt.Sprint("d-", i+1),
			Kind:        parse.Decision,
			Summary:     summary,
			Status:      parse.Active,
			Confidence:  parse.High,
			SourceTurns: []parse.Turn{{ID: "t-1"}, {ID: "t-4"}},
		})
	}
	return snapshot
}

// revising returns a snapshot with one decision, whose wording was changed.
func revising(from, to string) *parse.Snapshot {
	snapshot := deciding(to)
	snapshot.Log = []parse.Delta{
		{Kind: "decision_made", ID: "d-1", Summary: from},
		{Kind: "decision_revised", TargetID: "d-1", Summary: to},
	}
	return snapshot
}

// superseding returns a snapshot in which one turn dropped a decision and made another.
func superseding(old, reason, next string) *parse.Snapshot {
	snapshot := deciding(old+" [superseded: "+reason+"]", next)
	snapshot.Items[0].Status = parse.Superseded
	turn := []parse.Turn{{ID: "t-9"}}
	snapshot.Log = []parse.Delta{
		{Kind: "decision_made", ID: "d-1", Summary: old},
		{Kind: parse.ItemSuperseded, TargetID: "d-1", Reason: reason, SourceTurns: turn},
		{Kind: "decision_made", ID: "d-2", Summary: next, SourceTurns: turn},
	}
	return snapshot
}

// noting returns a store whose one topic, notes.md, has the text.
func noting(text string) files {
	return files{"MEMORY.md": "- [Notes](notes.md)\n", "notes.md": text}
}

// apply returns the suggestions for a snapshot, and the store after them.
func apply(t storetest.T, snapshot *parse.Snapshot, options suggest.Options) ([]suggest.Suggestion, *parse.Store) {
	t.Helper()
	return applyAdvice(t, options.Store, func(store *parse.Store) suggest.Advice {
		options.Store = store
		return suggest.FromSnapshot(snapshot, options)
	})
}

// applyAdvice returns the suggestions for a store, and the store after them.
// It checks that the edits give the rendered files, and that a second run suggests nothing.
func applyAdvice(
	t storetest.T, store *parse.Store, advise func(*parse.Store) suggest.Advice,
) ([]suggest.Suggestion, *parse.Store) {
	t.Helper()
	suggestions := advise(store).Suggestions
	var edits []parse.Edit
	for _, suggestion := range suggestions {
		edits = append(edits, suggestion.Edits...)
	}
	patched := storetest.Patched(t, store, edits)
	for _, suggestion := range suggestions {
		edited, rendered := patched.Topic(suggestion.Path).Text, render.MemoryFile(suggestion)
		if edited != rendered {
			t.Fatal("the patch and the rendered file differ:\n", edited, rendered)
		}
	}
	again := advise(patched).Suggestions
	if len(again) > 0 {
		t.Fatal("a second run suggests ", again[0].Action, " ", again[0].Content)
	}
	return suggestions, patched
}

// actions lists what the suggestions do, as in "create update".
func actions(suggestions []suggest.Suggestion) string {
	var all []string
	for _, suggestion := range suggestions {
		all = append(all, string(suggestion.Action))
	}
	return strings.Join(all, " ")
}
