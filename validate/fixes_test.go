package validate_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/validate"
)

func TestFixesLoseNothingAndSettle(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		store := storetest.Messy(t).Read(t)
		options := validate.Options{Limit: parse.Limit{Lines: rapid.SampledFrom([]int{0, 30}).Draw(t, "limit")}}
		patched := storetest.Patched(t, store, fixes(t, store, options))

		again := fixes(t, patched, options)
		if len(again) > 0 {
			t.Fatalf("a second run changes %v", again)
		}
		if !store.Measure(options.Limit).IsNearLimit() && patched.Measure(options.Limit).IsNearLimit() {
			t.Fatal("the fixes bring MEMORY.md near its load limit")
		}
		for _, topic := range storetest.Reachable(store) {
			if !slices.Contains(storetest.Reachable(patched), topic) {
				t.Fatalf("%s is lost", topic)
			}
		}
		for _, line := range linesWithoutFix(store, options) {
			if !strings.Contains(patched.Memory.Text, line) {
				t.Fatalf("%q is lost", line)
			}
		}
	})
}

// linesWithoutFix returns the lines of MEMORY.md that no finding with a fix points at.
func linesWithoutFix(store *parse.Store, options validate.Options) []string {
	hasFix := map[string]bool{}
	for _, finding := range validate.Check(store, options) {
		if len(finding.Fix) > 0 {
			hasFix[finding.Source] = true
		}
	}
	return slices.DeleteFunc(strings.Split(store.Memory.Text, "\n"), func(line string) bool { return hasFix[line] })
}

func TestNoFixThatIsOfferedIsWithheld(t *testing.T) {
	offered := 0
	proptest.Check(t, func(t *rapid.T) {
		messy := storetest.Messy(t)
		lines := strings.SplitAfter(messy["MEMORY.md"], "\n")
		lines = slices.Insert(lines, rapid.IntRange(1, len(lines)).Draw(t, "line"), " "+storetest.Token+"\n")
		store := messy.With(files{"MEMORY.md": strings.Join(lines, "")}).Read(t)

		patches := [][]parse.Edit{fixes(t, store, validate.Options{})}
		for _, finding := range validate.Check(store, validate.Options{}) {
			patches = append(patches, finding.Fix)
			offered += len(finding.Fix)
		}
		for _, edits := range patches {
			patch, err := render.Diff(render.Source{Store: store}, edits)
			if err != nil || len(patch.Withheld) > 0 {
				t.Fatalf("the patch for %v is withheld for %v: %v", edits, patch.Withheld, err)
			}
		}
	})
	if offered < 50 {
		t.Errorf("only %d fixes were offered, which proves too little", offered)
	}
}

func TestAFixFourLinesFromASecretIsOffered(t *testing.T) {
	store := healthyWith(files{"MEMORY.md": storetest.Token + "\n\n\n\n- [A](A.md)\n"}).Read(t)
	patch, err := render.Diff(render.Source{Store: store}, fixes(t, store, validate.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	want := "--- a/memory/MEMORY.md\n+++ b/memory/MEMORY.md\n@@ -2,4 +2,4 @@\n \n \n \n-- [A](A.md)\n+- [A](a.md)\n"
	if patch.Text != want {
		t.Errorf("got %q, want %q", patch.Text, want)
	}
}

func TestHintsSayWhyThereIsNoFix(t *testing.T) {
	tests := []struct {
		changes files
		want    string
	}{
		{
			changes: files{"MEMORY.md": entry + "[B](b.md)", "archive/b.md": ""},
			want:    "it was moved to archive/b.md: remove the reference, or move the note back if it still applies",
		},
		{
			changes: files{"a.md": "code\n```\ntext\n"},
			want: "add a closing fence after the last line of code; " +
				"if this fence is meant to end a block, one above it is missing",
		},
		{
			changes: files{"b.md": "---\nstatus: superseded\n---\n"},
			want:    "it calls itself superseded: move it to archive/, or delete it",
		},
		{
			changes: files{"MEMORY.md": entry + "<!-- b.md is obsolete -->", "b.md": ""},
			want:    "line 2 of MEMORY.md calls it superseded: move it to archive/, or delete it",
		},
		{
			changes: files{"MEMORY.md": memoryOfLines(159), "b.md": ""},
			want: "add an entry to MEMORY.md, or move the file to archive/ " +
				"(no patch: MEMORY.md is too full; run claude-memories compact --fix)",
		},
		{
			changes: files{"MEMORY.md": memoryOfLines(170) + storetest.Token},
			want: "remove the secret, then move what is rarely needed into topics: " +
				"claude-memories compact prints a patch that does",
		},
		{
			changes: files{"MEMORY.md": "- [A](A.md)\n" + storetest.Token},
			want:    "did you mean a.md? (no patch: it would show a secret on a nearby line, so remove that first)",
		},
	}
	for _, test := range tests {
		finding := validate.Check(healthyWith(test.changes).Read(t), validate.Options{})[0]
		if finding.Hint != test.want || finding.Fix != nil {
			t.Errorf("got the hint %q and the fix %v, want %q and none", finding.Hint, finding.Fix, test.want)
		}
	}
}

func TestASilencedOrphanTakesNoRoom(t *testing.T) {
	store := healthyWith(files{"b.md": "", "c.md": ""}).Read(t)
	options := validate.Options{
		Limit:   parse.Limit{Lines: 3},
		Exclude: func(path string) bool { return path == "memory/b.md" },
	}
	got := fixedFiles(t, store, options)["MEMORY.md"]
	want := entry + "- [c](c.md)\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
