package statement_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/statement"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

var placeNames = map[statement.Place]string{
	statement.InProse:       "prose",
	statement.AfterLabel:    "label",
	statement.InDescription: "description",
	statement.InTitle:       "title",
	statement.InPassing:     "passing",
}

func fileWith(t *testing.T, text string) *parse.File {
	t.Helper()
	store := storetest.Files{"MEMORY.md": "", "notes.md": text}.Read(t)
	if len(store.Topics) == 0 {
		t.Skip("the text is not a readable topic")
	}
	return store.Topics[0].File
}

// describe gives a statement as in "prose: Use Go", with its status unless that is active.
func describe(s *statement.Statement) string {
	described := placeNames[s.Place] + ": " + s.Text
	if s.Status != parse.Active {
		described += " (" + string(s.Status) + ")"
	}
	return described
}

func TestRead(t *testing.T) {
	const long = "Every service writes its logs to standard output and"
	for _, test := range []struct {
		text string
		want []string
	}{
		{"We use **Go**.", []string{"prose: We use Go"}},
		{"Use Go. Pin it!", []string{"passing: Use Go. Pin it!", "prose: Use Go", "prose: Pin it!"}},
		{long + "\nnever to a file.", []string{"prose: " + long + " never to a file"}},
		{long + "\n- Use Go", []string{"prose: " + long, "prose: Use Go"}},
		{"- **Tools:** Use Go", []string{"passing: Tools: Use Go", "prose: Use Go"}},
		{"Tip: use Go here", []string{"prose: Tip: use Go here", "passing: use Go here"}},
		{"Use Go here; not so", []string{"prose: Use Go here; not so"}},
		{"> Use Go", []string{"passing: Use Go"}},
		{"Use [Go](https://go.dev)", []string{"passing: Use Go"}},
		{"## Legacy billing\nUse Go", []string{"passing: Use Go"}},
		{"## 2025-03-01\nUse Go", []string{"passing: Use Go"}},
		{"# Tools\nTentative: Use Go", []string{"title: Tools", "prose: Use Go (tentative)"}},
		{"Goal: Use Go\nStatus: superseded\nSource: turn 1", []string{"label: Use Go (superseded)"}},
		{"## Rejected\n### Tools\n## Chosen\nUse Go", []string{"prose: Use Go"}},
		{"## Don'ts\n- Use Go\n- Never use C", []string{"passing: Never use C"}},
		{"Never do these:\n- Use Go", []string{"prose: Never do these"}},
		{"**Rejected**\n\n- C\n- Use Go", []string{"prose: Rejected"}},
		{
			"---\ndescription: 'Superseded: Tools'\n---\nUse Go",
			[]string{"description: Tools (superseded)", "prose: Use Go (superseded)"},
		},
	} {
		var got []string
		for _, s := range statement.Read(fileWith(t, test.text)) {
			got = append(got, describe(s))
		}
		diff := cmp.Diff(test.want, got)
		if diff != "" {
			t.Errorf("%q (-want +got):\n%s", test.text, diff)
		}
	}
}

func TestTextThatAssertsNothing(t *testing.T) {
	for _, text := range []string{
		"Use Go?",
		"~~Use Go~~",
		"- ❌ Use Go",
		"```\nUse Go\n```",
		"````\n```\nUse Go\n```\n````",
		"\n    Use Go",
		"<!--\nUse Go\n-->",
		"## Rejected\n### Tools\n- Use Go",
		"Rejected\n---\nUse Go",
		"## Anti-patterns\n- Use Go",
		"Rationale: Use Go",
	} {
		for _, s := range statement.Read(fileWith(t, text)) {
			if strings.Contains(s.Text, "Go") {
				t.Errorf("%q asserts %q", text, s.Text)
			}
		}
	}
}

func TestDetails(t *testing.T) {
	file := fileWith(t, "Decision: Use Go\nRationale: It is \\*fast\\*\nConfidence: high\nAsk ops.")
	labelled := statement.Read(file)[0]
	lines, end := labelled.Details()
	if labelled.Kind != parse.Decision || labelled.Rationale != "It is *fast*" {
		t.Errorf("got %+v", labelled.Assertion)
	}
	if len(lines) != 2 || file.Text[end:] != "\nAsk ops." {
		t.Errorf("the details are %q, and are followed by %q", lines, file.Text[end:])
	}
}

func TestCandidates(t *testing.T) {
	text := "Batch the emails\n\nSend the emails\n\nDo it\n\n" + strings.Repeat("Emails are batched\n\n", 50)
	index := statement.NewIndex([]*parse.File{fileWith(t, text)})
	for claim, want := range map[string][]string{
		"Never batch an email because of spam": {"Batch the emails", "Emails are batched", "Emails are batched"},
		"Batch invoices":                       nil,
		"do it":                                {"Do it"},
	} {
		var got []string
		for s := range index.Candidates(claim) {
			got = append(got, s.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", claim, got, want)
		}
	}
}

func FuzzEveryStatementCanBeFound(f *testing.F) {
	f.Add("---\ndescription: A\n---\n# T\n- **B:** ⚠️ **c. d**; e f g\nGoal: h because i\nStatus: tentative\n")
	f.Fuzz(func(t *testing.T, text string) {
		file := fileWith(t, text)
		index := statement.NewIndex([]*parse.File{file})
		for _, s := range statement.Read(file) {
			isSame := func(other *statement.Statement) bool { return other.Assertion == s.Assertion }
			if !slices.ContainsFunc(slices.Collect(index.Candidates(s.Text)), isSame) {
				t.Errorf("%s, from %q, is not in the index", describe(s), file.At(s.Span))
			}
			if s.Span.Start > s.Span.End || s.Span.End > len(file.Text) {
				t.Errorf("%s has the span %v", describe(s), s.Span)
			}
		}
	})
}
