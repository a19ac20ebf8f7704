package validate_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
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
		if !store.Measure(options.Limit).IsTruncated() && patched.Measure(options.Limit).IsTruncated() {
			t.Fatal("the fixes pass the load limit")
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

func TestASilencedOrphanTakesNoRoom(t *testing.T) {
	store := healthyWith(files{"b.md": "", "c.md": ""}).Read(t)
	options := validate.Options{
		Limit:   parse.Limit{Lines: 2},
		Exclude: func(path string) bool { return path == "memory/b.md" },
	}
	got := fixedFiles(t, store, options)["MEMORY.md"]
	want := entry + "- [c](c.md)\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
