package suggest_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/suggest"
	"github.com/claude-memories/claude-memories/validate"
)

func TestTheFileHasTheDocumentedShape(t *testing.T) {
	snapshot := superseding("Use cron for exports", "too coarse", "Never log emails because they are personal data")
	suggestions := suggest.FromSnapshot(snapshot, suggest.Options{IncludeSuperseded: true}).Suggestions
	want := `==> project_cron-exports.md <==
---
name: Use cron for exports
description: "Superseded: Use cron for exports"
type: project
---

Decision: Use cron for exports
Rationale: Superseded: too coarse
Status: superseded
Source: turns t-1, t-4
Confidence: high

==> project_never-log-emails.md <==
---
name: Never log emails
description: Never log emails because they are personal data
type: project
---

Decision: Never log emails
Rationale: They are personal data
Source: turns t-1, t-4
Confidence: high
`
	diff := cmp.Diff(want, render.MemoryFiles(suggestions))
	if diff != "" {
		t.Error(diff)
	}
}

func TestFileNames(t *testing.T) {
	for summary, want := range map[string]string{
		"Use an in-memory store for rate limiting (or Redis)":     "in-memory-store-rate-limiting",
		"All errors have the { code, message, hint } shape":       "errors-code-message-hint-shape",
		"Nightly backup jobs copy customer data with no downtime": "nightly-backup-jobs-copy-customer",
		"Deploy the big long pipeline with no-op steps":           "deploy-big-long-pipeline-no-op",
		"Shared admin database root passwords are forbidden":      "forbidden-shared-admin-database-root",
		"../../CON": "con",
		"缓存使用本地内存":  "缓存使用本地内存",
	} {
		got := suggest.FromSnapshot(deciding(summary), suggest.Options{}).Suggestions[0].FileName
		if got != "project_"+want+".md" {
			t.Errorf("%q is named %s, want %s", summary, got, want)
		}
	}
}

func TestACreateNamesTheFileToReadBesideIt(t *testing.T) {
	// Many topics share the common words, and only the last one shares the rare word too.
	crowded := files{"MEMORY.md": "", "z.md": "---\ndescription: Redis session storage sizing\n---\n"}
	for i := range 300 {
		crowded[fmt.Sprintf("t%d.md", i)] = fmt.Sprintf("---\ndescription: Session storage, part %d\n---\n", i)
	}
	for name, test := range map[string]struct {
		store    files
		snapshot *parse.Snapshot
		want     string
	}{
		"an old wording that stays": {
			store:    files{"MEMORY.md": "- " + redis},
			snapshot: revising(redis, postgres),
			want:     `; MEMORY.md still says "` + redis + `"`,
		},
		"the closest of many topics": {
			store:    crowded,
			snapshot: deciding("Pin Redis session storage to one zone"),
			want:     "; related: z.md",
		},
		"one word in common": {store: crowded, snapshot: deciding("Use Redis for queues")},
	} {
		got := suggest.FromSnapshot(test.snapshot, suggest.Options{Store: test.store.Read(t)}).Suggestions[0].Reason
		if got != "active decision, high confidence, 2 source turns"+test.want {
			t.Errorf("%s: got %q, want it to end in %q", name, got, test.want)
		}
	}
}

// hostileText draws text that is full of Markdown and YAML syntax, and is not blank.
func hostileText() *rapid.Generator[string] {
	return proptest.Hostile().Filter(func(text string) bool { return visibleWords(text) != "" })
}

func visibleWords(text string) string {
	printable := strings.NewReplacer("\x00", " ", "\x1b", " ").Replace(text)
	return strings.Join(strings.Fields(printable), " ")
}

// drawStore draws a healthy store of one topic, in any of the styles of entry.
func drawStore(t *rapid.T) *parse.Store {
	styles := []string{"- [A](a.md) — x\n", "A — x → `a.md`", "- [[a]]\r\n", "| T | W |\n|-|-|\n| [A](a.md) | x |\n"}
	return files{"MEMORY.md": rapid.SampledFrom(styles).Draw(t, "style"), "a.md": ""}.Read(t)
}

// checkCreated checks a store from drawStore after a suggestion for text was applied to it.
func checkCreated(t storetest.T, store *parse.Store, suggestion suggest.Suggestion, text string) {
	t.Helper()
	findings := validate.Check(store, validate.Options{})
	if len(findings) > 0 || len(index.Build(store, index.Options{}).Entries) != 2 {
		t.Fatal("the store gains ", findings, ":\n", store.Memory.Text)
	}
	if path.Base(suggestion.FileName) != suggestion.FileName {
		t.Fatal("the file name is a path: ", suggestion.FileName)
	}

	topic := store.Topic(suggestion.Path)
	var byYAML suggest.Frontmatter
	err := yaml.Unmarshal([]byte(topic.Text[:topic.Frontmatter.End-len("---\n")]), &byYAML)
	if err != nil {
		t.Fatal(err)
	}
	byParse := suggest.Frontmatter{
		Name:        topic.Frontmatter.Name,
		Description: topic.Frontmatter.Description,
		Type:        topic.Frontmatter.Type,
	}
	if byYAML != suggestion.Frontmatter || byParse != byYAML || byParse.Description != visibleWords(text) {
		t.Fatal(fmt.Sprintf("%q comes back as %+v and %+v", text, byYAML, byParse))
	}

	piped, err := suggest.ReadSuggestions([]byte(render.JSONLines([]suggest.Suggestion{suggestion})))
	if err != nil || render.MemoryFiles(piped) != topic.Text {
		t.Fatal("through a pipe it becomes ", render.MemoryFiles(piped), err)
	}
}

func TestAnySummarySurvivesRenderAndParse(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		summary := hostileText().Draw(t, "summary")
		suggestions, store := apply(t, deciding(summary), suggest.Options{Store: drawStore(t)})
		checkCreated(t, store, suggestions[0], summary)

		body := store.Topic(suggestions[0].Path).Body()
		written, _, _ := strings.Cut(strings.TrimPrefix(body, "\nDecision: "), "\n")
		claim := markdown.Unescape(written)
		isSplit := strings.HasPrefix(visibleWords(summary), claim) && strings.Contains(body, "\nRationale: ")
		if claim != visibleWords(summary) && !isSplit {
			t.Fatalf("%q is stated as %q", summary, claim)
		}
	})
}
