package golden

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/suggest"
	"github.com/claude-memories/claude-memories/validate"
)

// editsOfEveryKind returns a store's fixes, its compaction, and a suggestion.
func editsOfEveryKind(t *testing.T, store *parse.Store) [][]parse.Edit {
	t.Helper()
	fixes, err := validate.Fixes(store, validate.Options{FixNotes: true})
	if err != nil {
		t.Fatal(err)
	}
	compaction, err := suggest.Compact(store, suggest.CompactOptions{Limit: parse.Limit{Lines: 25}})
	if err != nil {
		t.Fatal(err)
	}
	item := parse.Item{
		ID: "d-1", Kind: parse.Decision, Summary: "Кэш is local", Status: parse.Active, Confidence: parse.High,
	}
	snapshot := &parse.Snapshot{Items: []parse.Item{item}}
	advice := suggest.FromSnapshot(snapshot, suggest.Options{Store: store, MinSourceTurns: new(0)})
	return [][]parse.Edit{fixes, compaction.Edits, advice.Suggestions[0].Edits}
}

func TestGitAndPatchApplyEveryKindOfPatch(t *testing.T) {
	for _, tool := range [][]string{{"git", "apply"}, {"patch", "-p1"}} {
		t.Run(tool[0], func(t *testing.T) {
			need(t, tool[0], "bash")
			t.Parallel()
			for seed := range 25 {
				applyEveryKind(t, rapid.Custom(storetest.Messy).Example(seed), tool)
			}
		})
	}
}

func applyEveryKind(t *testing.T, files storetest.Files, tool []string) {
	t.Helper()
	if tool[0] == "git" || runtime.GOOS == "linux" { // BSD's patch reads no quoted name
		files[`quote " and \ mark.md`] = "---\nname: a: b\n---"
	}
	for _, edits := range editsOfEveryKind(t, files.Read(t)) {
		if len(edits) > 0 {
			applyAndCompare(t, files, edits, tool)
		}
	}
}

func applyAndCompare(t *testing.T, files storetest.Files, edits []parse.Edit, tool []string) {
	t.Helper()
	store, p := files.Read(t), newProject(t, files)
	patch, err := render.Diff(render.Source{Store: store}, edits)
	if err != nil {
		t.Fatal(err)
	}
	p.must(patch.Text, tool[0], tool[1:]...)
	want, _ := store.Contents(edits) // Diff has just done so
	for path, content := range want {
		got := read(t, filepath.Join(p.dir, path))
		if got != content {
			t.Fatalf("%s is %q, want %q", path, got, content)
		}
	}
}

func TestThePrintedCommandMendsTheStoreFromAnywhere(t *testing.T) {
	need(t, "bash")
	for name, test := range map[string]struct{ dir, path string }{
		"the root":           {".", "it's here"},
		"the store":          {"it's here", "."},
		"a folder beside it": {"src", "../it's here"},
		"no repository":      {"src", "../it's here"},
	} {
		p := newProject(t, storetest.Files{
			"../it's here/MEMORY.md": "- [A](A.md)\n",
			"../it's here/a.md":      "",
			"../src/main.go":         "",
		})
		if name == "no repository" {
			err := os.RemoveAll(filepath.Join(p.dir, ".git"))
			if err != nil {
				t.Fatal(err)
			}
		}
		p.dir = filepath.Join(p.dir, test.dir)
		output, _ := p.try(program, "validate", test.path)
		p.must("", "bash", "-c", regexp.MustCompile(`To fix 1: (.*)`).FindStringSubmatch(output)[1])
		output, _ = p.try(program, "validate", test.path)
		if !strings.HasPrefix(output, "No problems") {
			t.Errorf("from %s:\n%s", name, output)
		}
	}
}
