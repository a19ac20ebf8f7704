package validate_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/validate"
)

type files = storetest.Files

const (
	entry = "- [A](a.md) — first\n"
	prose = "The nightly job copies each order into the warehouse and then checks the totals against the ledger before it mails a report.\n"
)

func found(store *parse.Store, options validate.Options) string {
	var all []string
	for _, f := range validate.Check(store, options) {
		all = append(all, fmt.Sprintf("%s %s:%d", f.Code, path.Base(f.Path), f.Start.Line))
	}
	return strings.Join(all, ", ")
}

func fixes(t storetest.T, store *parse.Store, options validate.Options) []parse.Edit {
	t.Helper()
	options.FixNotes = true
	edits, err := validate.Fixes(store, options)
	if err != nil {
		t.Fatal(err)
	}
	return edits
}

// Each case changes a healthy store, and gives its findings and the files that their fixes change.
var ruleCases = map[string]struct {
	changes files
	want    string
	fixed   files
}{
	"healthy, though odd": {files{"a.md": "---\nname: Unlike the file\ntype: odd\n---\n" + strings.Repeat("long ", 900)}, "", nil},
	"deleted":             {files{"MEMORY.md": entry + "- [B](b.md)\n"}, "MISSING_TOPIC_FILE MEMORY.md:2", nil},
	"renamed hub": {
		files{"MEMORY.md": "- [H](Hub-Notes.md#x) — y\r\n", "project_hub_notes.md": "[[a]]"},
		"MISSING_TOPIC_FILE MEMORY.md:1", files{"MEMORY.md": "- [H](project_hub_notes.md#x) — y\r\n"},
	},
	"renamed, and named by its file": {
		files{"MEMORY.md": "- [`A.md`](A.md) — A.md is first\n"}, "MISSING_TOPIC_FILE MEMORY.md:1", files{"MEMORY.md": "- [`a.md`](a.md) — A.md is first\n"},
	},
	"renamed, with a space": {
		files{"MEMORY.md": entry + "[b-c.md](./b-c.md)", "b c.md": ""}, "MISSING_TOPIC_FILE MEMORY.md:2", files{"MEMORY.md": entry + "[b c.md](./b%20c.md)"},
	},
	"renamed, and named by its stem": {
		files{"MEMORY.md": entry + "[b_c](b_c.md)", "b-c.md": ""}, "MISSING_TOPIC_FILE MEMORY.md:2", files{"MEMORY.md": entry + "[b-c](b-c.md)"},
	},
	"renamed, with its old name inside": {files{"MEMORY.md": entry + "- [Paging](on-call.md)", "rota.md": "---\nname: on-call\n---\n"}, "MISSING_TOPIC_FILE MEMORY.md:2", nil},
	"deleted from a sub-index":          {files{"a.md": "- B → `b.md`\n- C → `c.md`\n", "b.md": ""}, "BROKEN_TOPIC_LINK a.md:2", nil},
	"moved": {
		files{"MEMORY.md": entry + "B → `memory/b.md`", "on call/b.md": ""},
		"MISSING_TOPIC_FILE MEMORY.md:2", files{"MEMORY.md": entry + "B → `on call/b.md`"},
	},
	"moved to the archive": {
		files{"MEMORY.md": entry + "[B](b.md)", "archive/b.md": "Old.\n"}, "MISSING_TOPIC_FILE MEMORY.md:2", files{"MEMORY.md": entry + "[B](archive/b.md)"},
	},
	"renamed past recognition":   {files{"MEMORY.md": entry + "- [Paging](oncall.md)", "rota.md": "# Paging"}, "MISSING_TOPIC_FILE MEMORY.md:2", nil},
	"deleted, beside a namesake": {files{"MEMORY.md": entry + "- [F](feedback_a.md)\n"}, "MISSING_TOPIC_FILE MEMORY.md:2", nil},
	"orphaned sub-index": {
		files{"hub.md": "- [[b]]\n- [[c]]\n", "b.md": "", "c.md": ""},
		"ORPHAN_TOPIC_FILE b.md:1, ORPHAN_TOPIC_FILE c.md:1, ORPHAN_TOPIC_FILE hub.md:1", files{"MEMORY.md": entry + "- [hub](hub.md)\n"},
	},
	"entry under two parents": {files{"MEMORY.md": "- Web\n  " + entry + "- API\n  " + entry}, "DUPLICATE_REF MEMORY.md:4", nil},
	"a step that repeats":     {files{"a.md": "- [check](b.md)\n- restart\n- [check](b.md)\n", "b.md": ""}, "", nil},
	"secret in a name":        {files{storetest.Token + ".md": ""}, "UNREADABLE_FILE ghp_" + strings.Repeat("*", 36) + ".md:1", nil},
	"renamed to one of two": {
		files{"MEMORY.md": entry + "[B](b.md) [x](x/b.md) [y](y/b.md)", "x/b.md": "", "y/b.md": ""}, "MISSING_TOPIC_FILE MEMORY.md:2", nil,
	},
	"renamed, in a file that is not UTF-8": {files{"MEMORY.md": "- [Caf\xe9](A.md)"}, "MISSING_TOPIC_FILE MEMORY.md:1", nil},
	"dead link in a topic": {
		files{"a.md": "[B](b-c.md) [out](../docs/gone.md) → `gone.md`", "b c.md": ""},
		"BROKEN_TOPIC_LINK a.md:1", files{"a.md": "[B](b%20c.md) [out](../docs/gone.md) → `gone.md`"},
	},
	"past the limit": {files{"MEMORY.md": entry + strings.Repeat("x\n", 200), "b.md": ""}, "MEMORY_TRUNCATED MEMORY.md:201, ORPHAN_TOPIC_FILE b.md:1", nil},
	"no room after a comment": {
		files{"MEMORY.md": entry + strings.Repeat("x\n", 197) + "\n<!-- end -->\n", "b.md": ""}, "MEMORY_NEAR_LIMIT MEMORY.md:1, ORPHAN_TOPIC_FILE b.md:1", nil,
	},
	"near the limit":   {files{"MEMORY.md": entry + strings.Repeat("x\n", 179)}, "MEMORY_NEAR_LIMIT MEMORY.md:1", nil},
	"not near it":      {files{"MEMORY.md": entry + strings.Repeat("x\n", 178)}, "", nil},
	"conflict":         {files{"MEMORY.md": "<<<<<<< HEAD\n" + entry + "=======\n" + entry + ">>>>>>> other\n"}, "MERGE_CONFLICT MEMORY.md:1", nil},
	"conflict quoted":  {files{"a.md": "```\n<<<<<<< HEAD\n```\nTitle\n=======\n"}, "", nil},
	"secret":           {files{"a.md": "\n`" + storetest.Token + "`"}, "SECRET a.md:2", nil},
	"binary":           {files{"a.md": "\x00\x00"}, "UNREADABLE_FILE a.md:1", nil},
	"ids":              {files{"a.md": "---\nid: x\n---\n[[b]] [[c]]", "b.md": "---\nid: x\n---\n", "c.md": "---\nid: C_c\n---\n"}, "DUPLICATE_ID b.md:2, BAD_ID_FORMAT c.md:2", nil},
	"orphan":           {files{"b.md": "---\nname: Bee\ndescription: second\n---\n"}, "ORPHAN_TOPIC_FILE b.md:1", files{"MEMORY.md": entry + "- [Bee](b.md) — second\n"}},
	"orphaned copy":    {files{"a.md": prose, "b.md": prose + "Mostly.\n"}, "ORPHAN_TOPIC_FILE b.md:1, DUPLICATE_TOPIC b.md:1", nil},
	"half the same":    {files{"a.md": prose + "[[b]]", "b.md": prose + "Refunds go the other way, and are not part of the report at all.\n"}, "", nil},
	"entry twice":      {files{"MEMORY.md": entry + entry}, "DUPLICATE_REF MEMORY.md:2", files{"MEMORY.md": entry}},
	"entry reworded":   {files{"MEMORY.md": entry + "- [A](a.md) — other\n"}, "DUPLICATE_REF MEMORY.md:2", nil},
	"entry with child": {files{"MEMORY.md": entry + entry + "  - child\n"}, "DUPLICATE_REF MEMORY.md:2", nil},
	"not entries":      {files{"MEMORY.md": entry + "- [A](a.md#part)\n- see [A](a.md)\n## Other\n" + entry}, "", nil},
	"no name":          {files{"MEMORY.md": "- [](a.md)\n", "a.md": "# Title\n"}, "EMPTY_NAME MEMORY.md:1", files{"MEMORY.md": "- [Title](a.md)\n"}},
	"text after a hash": {
		files{"a.md": "---\ndescription: \\d in #42\n---\n"}, "BAD_FRONTMATTER a.md:2", files{"a.md": "---\ndescription: \"\\\\d in #42\"\n---\n"},
	},
	"never closed": {files{"a.md": "---\nname: x\n\nBody\n"}, "BAD_FRONTMATTER a.md:1", nil},
	"unquoted":     {files{"a.md": "---\nname: a: b\n---\n"}, "UNQUOTED_FRONTMATTER a.md:2", files{"a.md": "---\nname: \"a: b\"\n---\n"}},
	"no reference": {files{"MEMORY.md": "Nothing yet.\n", "a.md": "\x00\x00"}, "NO_REFS MEMORY.md:1, UNREADABLE_FILE a.md:1", nil},
	"outside":      {files{"MEMORY.md": entry + "[P](../../p.md)"}, "OUTSIDE_PROJECT MEMORY.md:2", nil},
	"unwritten":    {files{"a.md": "[[later]]"}, "DANGLING_WIKILINK a.md:1", nil},
	"ignored": {
		files{
			"MEMORY.md": entry + "<!-- claude-memories: ignore MISSING_TOPIC_FILE -->\n[B](b.md)\n[C](c.md)\n[D](d.md) <!-- claude-memories: ignore SECRET, MISSING_TOPIC_FILE -->",
			"draft.md":  "---\nname: x\n---\n<!-- claude-memories: ignore ORPHAN_TOPIC_FILE -->\n",
		},
		"MISSING_TOPIC_FILE MEMORY.md:4", nil,
	},
}

func TestRules(t *testing.T) {
	for name, test := range ruleCases {
		t.Run(name, func(t *testing.T) {
			store := files{"MEMORY.md": entry, "a.md": ""}.With(test.changes).Read(t)
			if got := found(store, validate.Options{}); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
			var fixed files
			for _, edit := range fixes(t, store, validate.Options{}) {
				fixed = files{strings.TrimPrefix(edit.Path, "memory/"): edit.Text}.With(fixed)
			}
			if diff := cmp.Diff(test.fixed, fixed); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestEveryRuleHasACaseAndADoc(t *testing.T) {
	for _, rule := range validate.Rules() {
		covered := false
		for _, test := range ruleCases {
			covered = covered || strings.Contains(test.want, string(rule.Code))
		}
		if !covered || rule.Summary == "" || rule.Doc == "" {
			t.Errorf("%s lacks one", rule.Code)
		}
	}
}

func TestTruncationNamesWhatIsLost(t *testing.T) {
	store := storetest.Numbered(4, "x").With(files{"t0.md": "[[t3]]", "t2.md": "[[deep]]", "deep.md": ""}).Read(t)
	for limit, want := range map[parse.Limit]string{
		{Lines: 2}:  "MEMORY.md is past the load limit of 2 lines: lines 3 to 4 are never loaded, which hides 2 topics: t2.md and deep.md",
		{Chars: 60}: "MEMORY.md is past the load limit of 60 characters: line 4 is never loaded",
	} {
		if got := validate.Check(store, validate.Options{Limit: limit})[0].Message; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestHintsNameTheLikelyFile(t *testing.T) {
	store := files{"MEMORY.md": "- [D](deplyo.md)\n- [Paging](oncall.md)\n- [[cahce]]", "deploy.md": "", "rota.md": "# Paging", "cache.md": ""}.Read(t)
	var hints []string
	for _, finding := range validate.Check(store, validate.Options{Disable: []validate.Code{"ORPHAN_TOPIC_FILE"}}) {
		hints = append(hints, finding.Hint)
	}
	if diff := cmp.Diff([]string{"did you mean deploy.md?", "did you mean rota.md?", "did you mean [[cache]]?"}, hints); diff != "" {
		t.Error(diff)
	}
}

// The fingerprint is a stored format, so this text must never change.
func TestABaselineOfTheFirstFormatHidesOnlyItsFindings(t *testing.T) {
	baseline, err := validate.ReadBaseline([]byte(`{"findings": [
		{"code": "MISSING_TOPIC_FILE", "path": "elsewhere/MEMORY.md", "line": 1, "message": "old wording", "fingerprint": "2916f5d843e8f890"},
		{"code": "ORPHAN_TOPIC_FILE", "path": "memory/b.md", "message": "b.md is not reachable from MEMORY.md"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	store := files{"MEMORY.md": "# Moved\n[New](new.md)\n[Old](old.md)\n[Again](old.md)\n", "b.md": ""}.Read(t)
	if got, want := found(store, validate.Options{Baseline: baseline}), "MISSING_TOPIC_FILE MEMORY.md:2, MISSING_TOPIC_FILE MEMORY.md:4"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestABaselineDoesNotHideNewLoss(t *testing.T) {
	old := storetest.Numbered(202, "x").With(files{"t0.md": storetest.Token})
	report := render.Report{Stores: []render.Checked{{Findings: validate.Check(old.Read(t), validate.Options{})}}}
	baseline, err := validate.ReadBaseline([]byte(report.JSON()))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := report.Stores[0].Findings[0].Fingerprint, "a3b0cae3101907e7"; got != want {
		t.Errorf("the stored fingerprint of a truncation is %s, and must stay %s", got, want)
	}
	moved := old.With(files{"MEMORY.md": "# Title\n" + old["MEMORY.md"]})
	if got := found(moved.Read(t), validate.Options{Baseline: baseline}); got != "" {
		t.Errorf("moved lines give %s", got)
	}
	for memory, want := range map[string]string{
		strings.Replace(old["MEMORY.md"], "(t201.md)", "(t200.md)", 1):             "",
		strings.Replace(old["MEMORY.md"], "(t200.md)", "(t200.md), see new.md", 1): "MEMORY_TRUNCATED MEMORY.md:201",
	} {
		store := old.With(files{"MEMORY.md": memory, "new.md": ""}).Read(t)
		if got := found(store, validate.Options{Baseline: baseline, Disable: []validate.Code{"ORPHAN_TOPIC_FILE", "DUPLICATE_REF"}}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	grown := storetest.Numbered(203, "x").With(files{"t0.md": strings.Replace(storetest.Token, "k", "j", 1)})
	if got := found(grown.Read(t), validate.Options{Baseline: baseline}); got != "MEMORY_TRUNCATED MEMORY.md:201, SECRET t0.md:1" {
		t.Errorf("a new entry and another token give %s", got)
	}
}

func TestFixesLoseNothingAndSettle(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		store := storetest.Messy(t).Read(t)
		options := validate.Options{Limit: parse.Limit{Lines: rapid.SampledFrom([]int{0, 30}).Draw(t, "limit")}}
		patched := storetest.Patched(t, store, fixes(t, store, options))
		if again := fixes(t, patched, options); len(again) > 0 {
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
		// A line may change only where a finding with a fix points at it.
		mended := map[string]bool{}
		for _, finding := range validate.Check(store, options) {
			mended[finding.Source] = mended[finding.Source] || len(finding.Fix) > 0
		}
		for line := range strings.SplitSeq(store.Memory.Text, "\n") {
			if !mended[line] && !strings.Contains(patched.Memory.Text, line) {
				t.Fatalf("%q is lost", line)
			}
		}
	})
}

func TestCopiesAreFoundAmongMany(t *testing.T) {
	many := storetest.Numbered(150, "x")
	for i := range 150 {
		var body strings.Builder
		for word := range 200 {
			// Topics 100 to 149 repeat 0 to 49, but for one word in twenty.
			fmt.Fprintf(&body, "w%dx%d ", map[bool]int{true: i, false: i % 100}[word%20 == 0], word)
		}
		many[fmt.Sprintf("t%d.md", i)] = body.String()
	}
	if got := strings.Count(found(many.Read(t), validate.Options{}), "DUPLICATE_TOPIC t1"); got != 50 {
		t.Errorf("found %d copies, want 50", got)
	}
}
