package index_test

import (
	"testing"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

func readWithLayout(t *testing.T, files storetest.Files, layout parse.Layout) *parse.Store {
	t.Helper()
	store, err := parse.Read(files.FS(), storetest.Memory, parse.Options{Layout: &layout})
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func priorities(table index.Table) map[string]parse.Priority {
	byPath := map[string]parse.Priority{}
	for _, entry := range table.Entries {
		byPath[entry.Path] = entry.Priority
	}
	return byPath
}

func TestAStoreWithNoIndex(t *testing.T) {
	files := storetest.Files{
		"cache.md": "12345678",
		"tone.md":  "---\nmetadata:\n  pinned: true\n---\n",
	}
	store := readWithLayout(t, files, parse.Layout{AgentName: "Scribe", IndexOptional: true})

	table := index.Build(store, index.Options{})
	checkEqual(t, "", table.Source)
	checkEqual(t, map[string]parse.Priority{"cache.md": parse.Domain, "tone.md": parse.Core}, priorities(table))

	want := index.Stats{
		Path:              ".",
		Agent:             "Scribe",
		NoIndex:           true,
		AlwaysLoaded:      index.Share{Topics: 1, Tokens: 9},
		OnDemand:          index.Share{Topics: 1, Tokens: 2},
		AverageTaskTokens: 2,
		ByType:            []index.TypeShare{{Share: index.Share{Topics: 2, Tokens: 11}}},
		Largest:           []index.TopicSize{{Path: "tone.md", Tokens: 9}, {Path: "cache.md", Tokens: 2}},
	}
	checkEqual(t, want, index.Measure(store, index.StatsOptions{}))
}

func TestAnIndexThatIsSearchedCostsNothing(t *testing.T) {
	files := storetest.Files{"MEMORY.md": "A long registry.\n", "summary.md": "12345678"}
	store := readWithLayout(t, files, parse.Layout{
		Limit:           parse.Limit{Lines: parse.NoLimit, Chars: parse.NoLimit},
		IndexIsSearched: true,
		AlwaysLoaded:    []string{"summary.md"},
	})

	checkEqual(t, index.Budget{AlwaysLoaded: 2}, index.Build(store, index.Options{}).Budget)
	stats := index.Measure(store, index.StatsOptions{})
	checkEqual(t, index.Share{Topics: 1, Tokens: 2}, stats.AlwaysLoaded)
	checkEqual(t, []int{1, 0, 16, 0}, []int{stats.Lines, stats.MaxLines, stats.Chars, stats.MaxChars})
}

func TestDailyNotesGetEntriesAndOrphansDoNot(t *testing.T) {
	files := storetest.Files{"MEMORY.md": "", "2026-03-02.md": "", "loose.md": ""}
	store := readWithLayout(t, files, parse.Layout{DailyNotes: true})
	table := index.Build(store, index.Options{})
	checkEqual(t, map[string]parse.Priority{"2026-03-02.md": parse.Domain}, priorities(table))
}
