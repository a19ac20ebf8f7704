package suggest_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/suggest"
)

func adviceOn(t storetest.T, note suggest.Note, store *parse.Store) suggest.Advice {
	t.Helper()
	advice, err := suggest.FromNote(note, store)
	if err != nil {
		t.Fatal(err)
	}
	return advice
}

// save returns the suggestions for a note, and the store after them.
func save(t storetest.T, note suggest.Note, store *parse.Store) ([]suggest.Suggestion, *parse.Store) {
	t.Helper()
	return applyAdvice(t, store, func(store *parse.Store) suggest.Advice { return adviceOn(t, note, store) })
}

func TestTheFileOfANote(t *testing.T) {
	for _, test := range []struct {
		note suggest.Note
		want string
	}{
		{
			note: suggest.Note{Text: "Queue invoice\nemails", Why: "the provider throttles bursts"},
			want: `---
name: Queue invoice emails
description: Queue invoice emails
type: project
---

Decision: Queue invoice emails
Rationale: the provider throttles bursts
`,
		},
		{
			note: suggest.Note{
				Text: "Never push to `main` because it deploys at once",
				Triggers: suggest.When{
					Commands: []string{"git push", " git push", "gh pr merge"},
					Paths:    []string{"*.{yml,yaml}"},
					Keywords: []string{"release train"},
					Pause:    true,
				},
			},
			want: "---\nname: Never push to `main`\ndescription: Never push to `main` because it deploys at once" + `
type: feedback
commands: ["git push", "gh pr merge"]
paths: ["*.{yml,yaml}"]
keywords: ["release train"]
pause: true
---

` + "Never push to `main`\n\n**Why:** It deploys at once\n",
		},
	} {
		diff := cmp.Diff(test.want, render.MemoryFiles(adviceOn(t, test.note, nil).Suggestions))
		if diff != "" {
			t.Error(diff)
		}
	}
}

func TestTheKindDecidesTheType(t *testing.T) {
	onPush := suggest.When{Commands: []string{"git push"}}
	for _, test := range []struct {
		note                suggest.Note
		memoryType, content string
	}{
		{suggest.Note{Text: "Use Go"}, "project", "Decision: Use Go\n"},
		{suggest.Note{Text: "Do use Go"}, "project", "Decision: Do use Go\n"},
		{suggest.Note{Text: "Don't use C"}, "feedback", "Don't use C\n"},
		{suggest.Note{Text: "提交前必须运行测试"}, "feedback", "提交前必须运行测试\n"},
		{suggest.Note{Text: "Nunca uses C"}, "feedback", "Nunca uses C\n"},
		{suggest.Note{Text: "ALWAYS use Go"}, "feedback", "ALWAYS use Go\n"},
		{suggest.Note{Text: "Run the tests", Triggers: onPush}, "feedback", "Run the tests\n"},
		{suggest.Note{Text: "Never use C", Kind: parse.Constraint}, "project", "Constraint: Never use C\n"},
		{suggest.Note{Text: "Use Go", Kind: parse.Goal}, "project", "Goal: Use Go\n"},
		{suggest.Note{Text: "Use Go", Kind: parse.Task}, "project", "Task: Use Go\n"},
		{suggest.Note{Text: "CI is slow", Kind: parse.Fact, Triggers: onPush}, "reference", "Fact: CI is slow\n"},
		{suggest.Note{Text: "1. Use Go", Kind: "preference"}, "feedback", "1\\. Use Go\n"},
		{suggest.Note{Text: "#ops is their channel", Kind: "user"}, "user", "\\#ops is their channel\n"},
	} {
		got := adviceOn(t, test.note, nil).Suggestions[0]
		isNamedForType := strings.HasPrefix(got.FileName, test.memoryType+"_")
		if got.MemoryType != test.memoryType || got.Content != test.content || !isNamedForType {
			t.Errorf("%+v gives %s of type %s: %q", test.note, got.FileName, got.MemoryType, got.Content)
		}
	}
}

func TestANotesEntrySaysEachThingOnce(t *testing.T) {
	note := suggest.Note{Text: "The user works at night. Expect replies a day later", Kind: "user"}
	for memory, want := range map[string]string{
		"- [A](a.md)": "- [The user works at night](user_works-night.md) — Expect replies a day later",
		"- [[a]]":     "- [[user_works-night]] — The user works at night. Expect replies a day later",
	} {
		got, _ := save(t, note, files{"MEMORY.md": memory, "a.md": ""}.Read(t))
		if got[0].IndexLine != want {
			t.Errorf("got %q, want %q", got[0].IndexLine, want)
		}
	}
}

func TestABadNoteIsRefusedWithItsCause(t *testing.T) {
	withTriggers := func(triggers suggest.When) suggest.Note {
		return suggest.Note{Text: redis, Triggers: triggers}
	}
	for want, note := range map[string]suggest.Note{
		"the note is empty":                      {Text: " \n\x00", Why: "it is"},
		"the note has no words":                  {Text: "-"},
		"the note is not valid UTF-8":            {Text: "caf\xe9"},
		"the note holds a secret (GitHub token)": {Text: "Log in with " + storetest.Token},
		"the note's reason holds a secret":       {Text: redis, Why: storetest.Token},
		"a hypothesis is never saved":            {Text: redis, Kind: parse.Hypothesis},
		`a note cannot be of the kind "risk"`:    {Text: redis, Kind: "risk"},

		"a keyword of the note holds a secret": withTriggers(suggest.When{Keywords: []string{storetest.Token}}),
		`the keyword "" has no letter`:         withTriggers(suggest.When{Keywords: []string{" "}}),
		`the command "make && ls"`:             withTriggers(suggest.When{Commands: []string{"make && ls"}}),
		`the path "src/["`:                     withTriggers(suggest.When{Paths: []string{"src/["}}),
		"the note has no command or path":      withTriggers(suggest.When{Pause: true}),
	} {
		_, err := suggest.FromNote(note, nil)
		if err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), storetest.Token) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestANoteThatTheStoreSays(t *testing.T) {
	const lacking = "; its frontmatter lacks these triggers, so add them by hand"
	store := noting("---\ncommands: [git push]\n---\nYou can't push to main.\n").Read(t)
	for _, test := range []struct {
		triggers suggest.When
		want     string
	}{
		{suggest.When{}, "in notes.md"},
		{suggest.When{Commands: []string{"git push"}}, "in notes.md"},
		{suggest.When{Commands: []string{"git push"}, Pause: true}, "in notes.md" + lacking},
		{suggest.When{Keywords: []string{"ship"}}, "in notes.md" + lacking},
	} {
		advice := adviceOn(t, suggest.Note{Text: "Never push to main", Triggers: test.triggers}, store)
		if len(advice.Suggestions) > 0 || advice.Verdicts[0].Detail != test.want {
			t.Errorf("%+v: got %+v", test.triggers, advice)
		}
	}
}

func TestANoteSettlesATentativeOne(t *testing.T) {
	store := noting("Decision: " + redis + "\nStatus: tentative\nConfidence: low\n\nAsk ops.\n").Read(t)
	_, patched := save(t, suggest.Note{Text: redis}, store)
	got := storetest.Original(patched, "notes.md")
	if got != "Decision: "+redis+"\n\nAsk ops.\n" || len(patched.Topics) != 1 {
		t.Errorf("got %q among %d topics", got, len(patched.Topics))
	}
}

func TestALongOrOddRuleIsSavedOnce(t *testing.T) {
	for _, text := range []string{
		"Ask first: would ops agree?",
		"Tentative: ship on Mondays",
		"Mark a failure with ❌ " + strings.Repeat("and go on ", 30),
		strings.Repeat("Check the logs. ", 200),
	} {
		got, _ := save(t, suggest.Note{Text: text, Kind: suggest.KindRule}, noting("").Read(t))
		if actions(got) != "create" {
			t.Errorf("%.40q gives %q", text, actions(got))
		}
	}
}

func TestAnyNoteSurvivesRenderAndParse(t *testing.T) {
	wordy := hostileText().Filter(func(text string) bool { return len(sentence.Words(text)) > 0 })
	proptest.Check(t, func(t *rapid.T) {
		note := suggest.Note{
			Text: wordy.Draw(t, "text"),
			Why:  proptest.Hostile().Draw(t, "why"),
			Kind: rapid.SampledFrom([]parse.ItemKind{suggest.KindRule, parse.Fact}).Draw(t, "kind"),
		}
		if rapid.Bool().Draw(t, "has triggers") {
			note.Triggers.Commands = []string{`git commit -m "a, b: #c"`}
		}
		suggestions, store := save(t, note, drawStore(t))
		checkCreated(t, store, suggestions[0], note.Text)

		topic := store.Topic(suggestions[0].Path)
		if len(topic.Headings) > 0 || len(topic.Syntax().CodeBlocks) > 0 {
			t.Fatalf("the note is not a paragraph:\n%s", topic.Text)
		}
		diff := cmp.Diff(note.Triggers.Commands, topic.Frontmatter.Commands)
		if diff != "" {
			t.Fatal(diff)
		}
	})
}
