package validate_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/validate"
)

type files = storetest.Files

// entry is the only line of MEMORY.md in the healthy store that most tests start from.
const entry = "- [A](a.md) — first\n"

func healthyWith(changes files) files {
	return files{"MEMORY.md": entry, "a.md": ""}.With(changes)
}

// found lists a store's findings, as in "SECRET a.md:2, NO_REFS MEMORY.md:1".
func found(store *parse.Store, options validate.Options) string {
	var all []string
	for _, finding := range validate.Check(store, options) {
		all = append(all, fmt.Sprintf("%s %s:%d", finding.Code, path.Base(finding.Path), finding.Start.Line))
	}
	return strings.Join(all, ", ")
}

// fixes returns all of a store's fixes, including those for notes.
func fixes(t storetest.T, store *parse.Store, options validate.Options) []parse.Edit {
	t.Helper()
	options.FixNotes = true
	edits, err := validate.Fixes(store, options)
	if err != nil {
		t.Fatal(err)
	}
	return edits
}

// fixedFiles returns the new content of each file that the fixes change, or nil if there is none.
func fixedFiles(t *testing.T, store *parse.Store, options validate.Options) files {
	t.Helper()
	var fixed files
	for _, edit := range fixes(t, store, options) {
		fixed = files{strings.TrimPrefix(edit.Path, "memory/"): edit.Text}.With(fixed)
	}
	return fixed
}

func TestMemoryComesFirstAndThenPathAndPosition(t *testing.T) {
	store := healthyWith(files{
		"MEMORY.md": entry + "[[later]] [B](gone.md)\n",
		"A0.md":     "",
		"a.md":      "\n[[soon]]\n",
	}).Read(t)
	want := "DANGLING_WIKILINK MEMORY.md:2, MISSING_TOPIC_FILE MEMORY.md:2, " +
		"ORPHAN_TOPIC_FILE A0.md:1, DANGLING_WIKILINK a.md:2"
	got := found(store, validate.Options{})
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDisablingOneRuleChangesNoOtherFinding(t *testing.T) {
	store := healthyWith(files{
		"MEMORY.md": entry + "- [D](Deploy.md)\n- [[cahce]]\n",
		"deploy.md": "[[cache]] [x](cahce.md)",
		"cache.md":  "",
		"loose.md":  "",
	}).Read(t)
	all := validate.Check(store, validate.Options{})
	for _, disabled := range all {
		var want []validate.Finding
		for _, finding := range all {
			if finding.Code != disabled.Code {
				want = append(want, finding)
			}
		}
		got := validate.Check(store, validate.Options{Disable: []validate.Code{disabled.Code}})
		diff := cmp.Diff(want, got)
		if diff != "" {
			t.Errorf("without %s:\n%s", disabled.Code, diff)
		}
	}
}

func TestTruncationNamesWhatIsLost(t *testing.T) {
	store := storetest.Numbered(4, "x").With(files{"t0.md": "[[t3]]", "t2.md": "[[deep]]", "deep.md": ""}).Read(t)
	messages := map[parse.Limit]string{
		{Lines: 2}: "MEMORY.md is past the load limit of 2 lines: lines 3 to 4 are never loaded, " +
			"which hides 2 topics: t2.md and deep.md",
		{Chars: 60}: "MEMORY.md is past the load limit of 60 characters: line 4 is never loaded",
	}
	for limit, want := range messages {
		got := validate.Check(store, validate.Options{Limit: limit})[0].Message
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestHintsNameTheLikelyFile(t *testing.T) {
	store := files{
		"MEMORY.md": "- [D](deplyo.md)\n- [Paging](oncall.md)\n- [[cahce]]",
		"deploy.md": "",
		"rota.md":   "# Paging",
		"cache.md":  "",
	}.Read(t)
	var hints []string
	for _, finding := range validate.Check(store, validate.Options{Disable: []validate.Code{"ORPHAN_TOPIC_FILE"}}) {
		hints = append(hints, finding.Hint)
	}
	diff := cmp.Diff([]string{"did you mean deploy.md?", "did you mean rota.md?", "did you mean [[cache]]?"}, hints)
	if diff != "" {
		t.Error(diff)
	}
}
