package parse_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

func readWith(t *testing.T, files storetest.Files, index string, options parse.Options) *parse.Store {
	t.Helper()
	store, err := parse.Read(files.FS(), index, options)
	if err != nil {
		t.Fatal(err)
	}
	return store
}

// rolesOf says of each topic how the agent gets to it.
func rolesOf(store *parse.Store) []string {
	var roles []string
	for _, topic := range store.Topics {
		role := "linked"
		switch {
		case !topic.Reachable:
			role = "orphan"
		case topic.AlwaysLoaded:
			role = "loaded"
		case topic.FoundByAgent:
			role = "found"
		}
		roles = append(roles, role+" "+topic.Path)
	}
	return roles
}

func TestLayouts(t *testing.T) {
	const pinned = "---\nmetadata:\n  pinned: true\n---\n"
	tests := map[string]struct {
		layout parse.Layout
		index  string
		files  storetest.Files
		want   []string
	}{
		"daily notes, and the agent's own files": {
			layout: parse.Layout{
				TopicFolder: "memory", DailyNotes: true, NotTopics: []string{"SOUL.md", "**/draft.md"},
			},
			index: "MEMORY.md",
			files: storetest.Files{
				"../MEMORY.md": "[S](SOUL.md) [P](memory/people.md)", "../SOUL.md": "", "../plan.md": "",
				"people.md": "", "2026-03-02.md": "See trip.md", "trip.md": "", "lost.md": "", "draft.md": "",
				"archive/2025-01-01.md": "", ".trash/2025-01-02.md": "",
			},
			want: []string{
				"linked memory/people.md", "found memory/2026-03-02.md", "found memory/archive/2025-01-01.md",
				"linked memory/trip.md", "orphan memory/lost.md",
			},
		},
		"no index, and a pinned note": {
			layout: parse.Layout{IndexOptional: true},
			index:  storetest.Memory,
			files:  storetest.Files{"a.md": "---\npinned: true\n---\n", "tone.md": pinned},
			want:   []string{"found memory/a.md", "loaded memory/tone.md"},
		},
		"an optional index that exists": {
			layout: parse.Layout{IndexOptional: true},
			index:  storetest.Memory,
			files:  storetest.Files{"MEMORY.md": "", "a.md": "", "tone.md": pinned},
			want:   []string{"loaded memory/tone.md", "orphan memory/a.md"},
		},
		"every file is loaded": {
			layout: parse.Layout{IndexOptional: true, AlwaysLoaded: []string{"**"}},
			index:  storetest.Memory,
			files:  storetest.Files{"brief.md": "", "api/v1.md": "", "archive/old.md": ""},
			want:   []string{"loaded memory/api/v1.md", "loaded memory/brief.md"},
		},
		"the store is the project's root": {
			layout: parse.Layout{
				TopicFolder: ".", AlwaysLoaded: []string{"summary.md"}, FoundByAgent: []string{"runs/*"},
			},
			index: "MEMORY.md",
			files: storetest.Files{
				"../MEMORY.md": "runs/b.md", "../summary.md": "", "../runs/a.md": "", "../runs/b.md": "",
			},
			want: []string{"found runs/b.md", "found runs/a.md", "loaded summary.md"},
		},
		"an index in lower case": {
			index: "memory/memory.md",
			files: storetest.Files{"memory.md": "[A](a.md)", "a.md": "[Index](memory.md)"},
			want:  []string{"linked memory/a.md"},
		},
	}
	for name, test := range tests {
		store := readWith(t, test.files, test.index, parse.Options{Layout: &test.layout})
		if diff := cmp.Diff(test.want, rolesOf(store)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestAStoreWithNoIndex(t *testing.T) {
	files, options := storetest.Files{"a.md": ""}, parse.Options{Layout: &parse.Layout{IndexOptional: true}}
	store := readWith(t, files, storetest.Memory, options)
	if !store.NoIndex || store.Memory.Path != storetest.Memory || store.Measure(parse.Limit{}).Lines != 0 {
		t.Errorf("got %+v", store)
	}
	patched := storetest.Patched(t, store, []parse.Edit{{Path: "memory/b.md", Text: "New."}})
	if got := storetest.Reachable(patched); !slices.Equal(got, []string{"a.md", "b.md"}) {
		t.Errorf("the patched store reaches %q", got)
	}
	if _, err := parse.Read(files.FS(), "elsewhere/MEMORY.md", options); err == nil {
		t.Error("a folder that does not exist was read as an empty store")
	}
}

func TestMemLinks(t *testing.T) {
	files := storetest.Files{
		"ops/deploy.md":         "",
		"memory_maintenance.md": "Write a link as `mem:folder/name`.",
		"ops/cache.md": "`mem:ops/deploy`, `mem:gone`, `mem:global/style`, `mem:<name>`, `mem:`, `mem:../../x`, " +
			"e.g. `mem:frontend/core`",
	}
	layout := parse.Layout{IndexOptional: true, MemLinks: true}
	store := readWith(t, files, storetest.Memory, parse.Options{Layout: &layout})
	if got := summarize(store.Topic("memory/memory_maintenance.md").File); got != "" {
		t.Errorf("the examples in Serena's guide are read as %s", got)
	}
	cache := store.Topic("memory/ops/cache.md")
	var got []string
	for _, reference := range cache.References {
		got = append(got, fmt.Sprint(reference.Form, " ", cache.At(reference.Target), " ", reference.Status))
	}
	want := []string{"mem ops/deploy found", "mem gone missing", "mem global/style outside"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	layout.MemLinks = false
	cache = readWith(t, files, storetest.Memory, parse.Options{Layout: &layout}).Topic("memory/ops/cache.md")
	if len(cache.References) > 0 {
		t.Errorf("another layout has the references %+v", cache.References)
	}
}

func TestALayoutSetsTheLimitAndACallerOverridesIt(t *testing.T) {
	layout := parse.Layout{Limit: parse.Limit{Lines: parse.NoLimit, Chars: 1000}}
	files := storetest.Files{"MEMORY.md": strings.Repeat("a\n", 300)}
	store := readWith(t, files, storetest.Memory, parse.Options{Layout: &layout})
	if load := store.Measure(parse.Limit{}); load.IsTruncated() || load.Limit != layout.Limit {
		t.Errorf("under the layout's limit: %+v", load)
	}
	if load := store.Measure(parse.Limit{Lines: 250}); load.LostLines != 50 || load.Limit.Chars != 1000 {
		t.Errorf("under the caller's limit: %+v", load)
	}
}
