package index_test

import (
	"fmt"
	"regexp"
	"runtime"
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

func TestBuild(t *testing.T) {
	files := storetest.Files{
		"../MEMORY.md": "Rules → `memory/r.md`\nRedis cache — eviction policy → `memory/c.md`\nOld → `memory/o.md`\n",
		"r.md":         "---\nid: house-rules\nkeywords: Lint, lint, CI\npatterns: [code_style]\npriority: core\ntriggers: {edit: true}\nmodified: 2026-02-03\n---\n",
		"c.md":         "Redis evicts 🚀\n",
		"o.md":         "---\npriority: manual\nkeywords: [old]\nmodified: 2026-02-03T10:00:00+02:00\n---\n",
		"orphan.md":    "---\nmodified: 2030-01-01\n---\n",
	}
	usual := parse.DefaultTriggers()
	want := index.Table{
		Version: "1.0.0", Generated: "2026-02-03T08:00:00Z", Source: "MEMORY.md", LazyLoad: true,
		Entries: []index.Entry{
			{
				ID: "house-rules", Path: "memory/r.md", Keywords: []string{"lint", "ci"}, Patterns: []string{"code_style"}, Priority: parse.Core,
				Summary: "Rules", Triggers: parse.Triggers{Task: true, Plan: true, Edit: true}, Tokens: 33, Lines: 9,
			},
			{
				ID: "redis-cache", Path: "memory/c.md", Keywords: []string{"redis", "cache", "evicts", "eviction", "policy"}, Patterns: []string{},
				Priority: parse.Domain, Summary: "eviction policy", Triggers: usual, Tokens: 4, Lines: 2,
			},
			{ID: "old", Path: "memory/o.md", Keywords: []string{"old"}, Patterns: []string{}, Priority: parse.Manual, Summary: "Old", Triggers: usual, Tokens: 20, Lines: 6},
		},
		Budget: index.Budget{AlwaysLoaded: 22 + 33, OnDemand: 24, AverageTask: 24},
	}
	if diff := cmp.Diff(want, index.Build(files.Read(t), index.Options{Lazy: true})); diff != "" {
		t.Error(diff)
	}
	if got := index.Build(files.Read(t), index.Options{Generated: time.Unix(60, 0), Orphans: true}); got.Generated != "1970-01-01T00:01:00Z" || len(got.Entries) != 4 {
		t.Errorf("the options are ignored: %+v", got)
	}
}

func linking(names ...string) storetest.Files {
	files := storetest.Files{}
	for _, name := range names {
		files["MEMORY.md"] += fmt.Sprintf("- [x](<%s>)\n", name)
		files[name] = ""
	}
	return files
}

func idsOf(t storetest.T, files storetest.Files) map[string]string {
	t.Helper()
	ids := map[string]string{}
	for _, entry := range index.Build(files.Read(t), index.Options{Orphans: true}).Entries {
		ids[entry.Path] = entry.ID
	}
	return ids
}

func TestIDs(t *testing.T) {
	long := strings.Repeat("word-", 13) + "end.md"
	files := linking("Deploy_Notes.md", "a/notes.md", "b/notes.md", "Café 1.2.md", "部署.md", "project_缓存.md", long, "bad.md", "late.md").With(storetest.Files{
		"bad.md": "---\nid: Not Kebab\n---\n", "late.md": "---\nid: notes\n---\n", "deploy-notes.md": "",
	})
	want := map[string]string{
		"Deploy_Notes.md": "deploy-notes", "a/notes.md": "a-notes", "b/notes.md": "b-notes", "Café 1.2.md": "cafe-1-2",
		"部署.md": "topic-1c146c8a", "project_缓存.md": "project-50ddc934", long: strings.Repeat("word-", 11) + "word",
		"bad.md": "not-kebab", "late.md": "notes", "deploy-notes.md": "deploy-notes-c778e3e1",
	}
	if diff := cmp.Diff(want, idsOf(t, files)); diff != "" {
		t.Error(diff)
	}
}

func TestEveryTableIsValid(t *testing.T) {
	kebab := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	name := proptest.Joined(4, "a", "B", "-", "_", " ", "部署", "é", "1", "x/a", strings.Repeat("long", 16))
	proptest.Check(t, func(t *rapid.T) {
		files := storetest.Files{"MEMORY.md": ""}
		for _, stem := range rapid.SliceOfN(name, 1, 8).Draw(t, "names") {
			files["n"+stem+".md"] = "---\ndescription: " + strings.Repeat(strings.ReplaceAll(proptest.Hostile().Draw(t, "text"), "\x00", ""), 9) + "\n---\n"
		}
		seen := map[string]bool{}
		for _, e := range index.Build(files.Read(t), index.Options{Orphans: true}).Entries {
			isValid := kebab.MatchString(e.ID) && len(e.ID) <= 60 && !seen[e.ID] && e.Summary != "" && textfile.Units(e.Summary) <= 120
			if seen[e.ID] = true; !isValid || len(e.Keywords) == 0 || len(e.Keywords) > 10 || e.Patterns == nil {
				t.Fatalf("%+v is not valid", e)
			}
		}
	})
}

func TestKeywordsSayWhatATopicIsAbout(t *testing.T) {
	shared := " The shop team keeps these notes for the shop."
	files := linking("feedback_kafka.md", "billing.md", "auth.md").With(storetest.Files{
		"feedback_kafka.md": "Consumer lag grows when a partition is rebalancing. Watch the lag of each consumer; 4096 is fine, in 3fa94c2d81e." + shared,
		"billing.md":        "Invoices are rounded per line." + shared,
		"auth.md":           "Sessions last a day." + shared,
	})
	keywords := index.Build(files.Read(t), index.Options{}).Entries[0].Keywords
	if diff := cmp.Diff([]string{"consumer", "kafka", "lag", "partition"}, slices.Sorted(slices.Values(keywords[:5]))[:4]); diff != "" {
		t.Error(diff)
	}
	for _, unwanted := range []string{"feedback", "the", "4096", "3fa94c2d81e", "fine"} {
		if slices.Contains(keywords, unwanted) {
			t.Errorf("%v has %q", keywords, unwanted)
		}
	}
}

func TestTheNumberOfCoresChangesNothing(t *testing.T) {
	files := storetest.Numbered(200, "one of many")
	for i := range 200 {
		files[fmt.Sprintf("t%d.md", i)] = fmt.Sprintf("Alpha%d beta%d Gamma%d gamma%d кэш%d", i%7, i%11, i%13, i%3, i%5)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := index.Build(files.Read(t), index.Options{})
	runtime.GOMAXPROCS(8)
	if diff := cmp.Diff(want, index.Build(files.Read(t), index.Options{})); diff != "" {
		t.Error(diff)
	}
}

func TestCompare(t *testing.T) {
	old := index.Build(linking("kept.md", "edited.md", "gone.md").Read(t), index.Options{})
	current := index.Build(linking("kept.md", "edited.md", "fresh.md").With(storetest.Files{"edited.md": "More.\n"}).Read(t), index.Options{})
	want := index.Difference{Added: []string{"fresh"}, Removed: []string{"gone"}, Changed: []string{"edited"}, Stale: true}
	if diff := cmp.Diff(want, index.Compare(old, current)); diff != "" {
		t.Error(diff)
	}
	later := old
	if later.Generated = "2030-01-01T00:00:00Z"; index.Compare(old, later).Stale {
		t.Error("the time of generation makes a table stale")
	}
}

func TestObservedLoadIsTheMeanOfATask(t *testing.T) {
	uses, skipped, err := index.ReadUsage([]byte(`{"taskHash": "a", "entryId": "x", "tokensEst": 100}
{"taskHash": "a", "entryId": "y", "tokensEst": 50}

{"taskHash": "torn
{"taskHash": "b", "entryId": "x", "tokensEst": 100}`))
	observed := index.Build(linking("x.md").Read(t), index.Options{Usage: uses}).Budget.ObservedTask
	if err != nil || !slices.Equal(skipped, []int{4}) || observed == nil || *observed != 125 {
		t.Errorf("got %v, skipping %v: %v", observed, skipped, err)
	}
}

func FuzzReadUsage(f *testing.F) {
	f.Add([]byte("{\"entryId\": \"a\", \"tokensEst\": 5}\r\n\n{\"entryId\": \"to"))
	f.Fuzz(func(t *testing.T, data []byte) {
		uses, skipped, err := index.ReadUsage(data)
		if err != nil {
			t.Skip(err)
		}
		text, _ := textfile.Decode(string(data))
		written := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
		if len(uses)+len(skipped) != len(written) {
			t.Errorf("of %d lines, %d were read and %d reported", len(written), len(uses), len(skipped))
		}
	})
}
