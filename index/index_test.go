package index_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

func checkEqual[Value any](t *testing.T, want, got Value) {
	t.Helper()
	diff := cmp.Diff(want, got)
	if diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// storeLinking returns a store whose MEMORY.md links to an empty topic for each name.
func storeLinking(names ...string) storetest.Files {
	files := storetest.Files{}
	for _, name := range names {
		files["MEMORY.md"] += fmt.Sprintf("- [x](<%s>)\n", name)
		files[name] = ""
	}
	return files
}

// mixedStore has a topic of each priority, and an orphan.
var mixedStore = storetest.Files{
	"../MEMORY.md": "Rules → `memory/r.md`\nRedis cache — eviction policy → `memory/c.md`\nOld → `memory/o.md`\n",
	"r.md": "---\nid: house-rules\nkeywords: Lint, lint, CI\npatterns: [code_style]\npriority: core\n" +
		"triggers: {edit: true}\nmodified: 2026-02-03\n---\n",
	"c.md":              "Redis evicts 🚀\n",
	"o.md":              "---\npriority: manual\nkeywords: [old]\nmodified: 2026-02-03T10:00:00+02:00\n---\n",
	"project_orphan.md": "---\nmodified: 2030-01-01\n---\n",
}

func TestBuild(t *testing.T) {
	want := index.Table{
		Version:   "1.0.0",
		Generated: "2026-02-03T08:00:00Z",
		Source:    "MEMORY.md",
		LazyLoad:  true,
		Entries: []index.Entry{
			{
				ID:       "house-rules",
				Path:     "memory/r.md",
				Keywords: []string{"lint", "ci"},
				Patterns: []string{"code_style"},
				Priority: parse.Core,
				Summary:  "Rules",
				Triggers: parse.Triggers{Task: true, Plan: true, Edit: true},
				Tokens:   33,
				Lines:    9,
			},
			{
				ID:       "redis-cache",
				Path:     "memory/c.md",
				Keywords: []string{"redis", "cache", "evicts", "eviction", "policy"},
				Patterns: []string{},
				Priority: parse.Domain,
				Summary:  "eviction policy",
				Triggers: parse.DefaultTriggers(),
				Tokens:   4,
				Lines:    2,
			},
			{
				ID:       "old",
				Path:     "memory/o.md",
				Keywords: []string{"old"},
				Patterns: []string{},
				Priority: parse.Manual,
				Summary:  "Old",
				Triggers: parse.DefaultTriggers(),
				Tokens:   20,
				Lines:    6,
			},
		},
		Budget: index.Budget{AlwaysLoaded: 22 + 33, OnDemand: 24, AverageTask: 24},
	}
	checkEqual(t, want, index.Build(mixedStore.Read(t), index.Options{Lazy: true}))

	table := index.Build(mixedStore.Read(t), index.Options{Generated: time.Unix(60, 0), Orphans: true})
	checkEqual(t, "1970-01-01T00:01:00Z", table.Generated)
	checkEqual(t, 4, len(table.Entries))
}

func TestMeasure(t *testing.T) {
	want := index.Stats{
		Path:              "MEMORY.md",
		Lines:             3,
		MaxLines:          2,
		Chars:             87,
		MaxChars:          25_000,
		LostLines:         1,
		AlwaysLoaded:      index.Share{Topics: 1, Tokens: 22 + 33},
		OnDemand:          index.Share{Topics: 2, Tokens: 24},
		Orphans:           index.Share{Topics: 1, Tokens: 8},
		AverageTaskTokens: 24,
		ByType: []index.TypeShare{
			{Type: "", Share: index.Share{Topics: 3, Tokens: 57}},
			{Type: "project", Share: index.Share{Topics: 1, Tokens: 8}},
		},
		Largest: []index.TopicSize{
			{Path: "memory/r.md", Tokens: 33},
			{Path: "memory/o.md", Tokens: 20},
			{Path: "memory/project_orphan.md", Tokens: 8},
			{Path: "memory/c.md", Tokens: 4},
		},
	}
	checkEqual(t, want, index.Measure(mixedStore.Read(t), index.StatsOptions{Limit: parse.Limit{Lines: 2}}))
}

func TestIDs(t *testing.T) {
	long := strings.Repeat("word-", 13) + "end.md"
	files := storeLinking(
		"Deploy_Notes.md", "a/notes.md", "b/notes.md", "Café 1.2.md",
		"部署.md", "project_缓存.md", long, "bad.md", "late.md",
	).With(storetest.Files{
		"bad.md":          "---\nid: Not Kebab\n---\n",
		"late.md":         "---\nid: notes\n---\n",
		"deploy-notes.md": "",
	})
	want := map[string]string{
		"Deploy_Notes.md": "deploy-notes",
		"a/notes.md":      "a-notes",
		"b/notes.md":      "b-notes",
		"Café 1.2.md":     "cafe-1-2",
		"部署.md":           "topic-1c146c8a",
		"project_缓存.md":   "project-50ddc934",
		long:              strings.Repeat("word-", 11) + "word",
		"bad.md":          "not-kebab",
		"late.md":         "notes",
		"deploy-notes.md": "deploy-notes-c778e3e1",
	}
	got := map[string]string{}
	for _, entry := range index.Build(files.Read(t), index.Options{Orphans: true}).Entries {
		got[entry.Path] = entry.ID
	}
	checkEqual(t, want, got)
}

func TestEveryTableIsValid(t *testing.T) {
	kebab := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	name := proptest.Joined(4, "a", "B", "-", "_", " ", "部署", "é", "1", "x/a", strings.Repeat("long", 16))
	proptest.Check(t, func(t *rapid.T) {
		files := storetest.Files{"MEMORY.md": ""}
		for _, stem := range rapid.SliceOfN(name, 1, 8).Draw(t, "names") {
			text := strings.ReplaceAll(proptest.Hostile().Draw(t, "text"), "\x00", "")
			files["n"+stem+".md"] = "---\ndescription: " + strings.Repeat(text, 9) + "\n---\n"
		}
		seen := map[string]bool{}
		for _, entry := range index.Build(files.Read(t), index.Options{Orphans: true}).Entries {
			hasValidID := kebab.MatchString(entry.ID) && len(entry.ID) <= 60 && !seen[entry.ID]
			hasValidSummary := entry.Summary != "" && textfile.Units(entry.Summary) <= 120
			hasValidLists := len(entry.Keywords) > 0 && len(entry.Keywords) <= 10 && entry.Patterns != nil
			if !hasValidID || !hasValidSummary || !hasValidLists {
				t.Fatalf("%+v is not valid", entry)
			}
			seen[entry.ID] = true
		}
	})
}

func TestKeywordsSayWhatATopicIsAbout(t *testing.T) {
	const shared = " The shop team keeps these notes for the shop."
	files := storeLinking("feedback_kafka.md", "billing.md", "auth.md").With(storetest.Files{
		"feedback_kafka.md": "Consumer lag grows when a partition is rebalancing. " +
			"Watch the lag of each consumer; 4096 is fine, in 3fa94c2d81e." + shared,
		"billing.md": "Invoices are rounded per line." + shared,
		"auth.md":    "Sessions last a day." + shared,
	})
	keywords := index.Build(files.Read(t), index.Options{}).Entries[0].Keywords
	for _, wanted := range []string{"consumer", "kafka", "lag", "partition"} {
		if !slices.Contains(keywords[:5], wanted) {
			t.Errorf("the first five of %v lack %q", keywords, wanted)
		}
	}
	for _, unwanted := range []string{"feedback", "the", "4096", "3fa94c2d81e", "fine"} {
		if slices.Contains(keywords, unwanted) {
			t.Errorf("%v has %q", keywords, unwanted)
		}
	}
}

func TestCompare(t *testing.T) {
	oldFiles := storeLinking("kept.md", "edited.md", "gone.md")
	newFiles := storeLinking("kept.md", "edited.md", "fresh.md").With(storetest.Files{"edited.md": "More.\n"})
	old := index.Build(oldFiles.Read(t), index.Options{})
	want := index.Difference{
		Added:   []string{"fresh"},
		Removed: []string{"gone"},
		Changed: []string{"edited"},
		Stale:   true,
	}
	checkEqual(t, want, index.Compare(old, index.Build(newFiles.Read(t), index.Options{})))

	later := old
	later.Generated = "2030-01-01T00:00:00Z"
	if index.Compare(old, later).Stale {
		t.Error("the time of generation makes a table stale")
	}
}

func TestReadTableRoundsEstimatesAndFillsDefaults(t *testing.T) {
	table, err := index.ReadTable([]byte(
		`{"entries": [{"id": "a", "keywords": null, "tokens_est": 1.2}], "budget": {"avg_task_load_est": 7.5}}`))
	if err != nil {
		t.Fatal(err)
	}
	none := []string{}
	entry := index.Entry{ID: "a", Keywords: none, Patterns: none, Triggers: parse.DefaultTriggers(), Tokens: 2}
	checkEqual(t, index.Table{Entries: []index.Entry{entry}, Budget: index.Budget{AverageTask: 8}}, table)
}

func TestObservedLoadIsTheMeanOfATask(t *testing.T) {
	uses, skipped, err := index.ReadUsage([]byte(`{"taskHash": "a", "entryId": "x", "tokensEst": 100}
{"taskHash": "a", "entryId": "y", "tokensEst": 50}

{"taskHash": "torn
{"taskHash": "b", "entryId": "x", "tokensEst": 100}`))
	if err != nil {
		t.Fatal(err)
	}
	checkEqual(t, []int{4}, skipped)
	table := index.Build(storeLinking("x.md").Read(t), index.Options{Usage: uses})
	checkEqual(t, new(125.0), table.Budget.ObservedTask)
}

func FuzzReadUsage(f *testing.F) {
	f.Add([]byte("{\"entryId\": \"a\", \"tokensEst\": 5}\r\n\n{\"entryId\": \"to"))
	f.Fuzz(func(t *testing.T, data []byte) {
		uses, skipped, err := index.ReadUsage(data)
		if err != nil {
			t.Skip(err)
		}
		text, _ := textfile.Decode(string(data))
		isBlank := func(line string) bool { return strings.TrimSpace(line) == "" }
		lines := slices.DeleteFunc(strings.Split(text, "\n"), isBlank)
		if len(uses)+len(skipped) != len(lines) {
			t.Errorf("of %d lines, %d were read and %d reported", len(lines), len(uses), len(skipped))
		}
	})
}
