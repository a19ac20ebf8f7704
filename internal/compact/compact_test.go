package compact_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/suggest"
)

func compacted(t storetest.T, store *parse.Store, lines int) *parse.Store {
	t.Helper()
	compaction, err := suggest.Compact(store, suggest.CompactOptions{Limit: parse.Limit{Lines: lines}})
	if err != nil {
		t.Fatal(err)
	}
	return storetest.Patched(t, store, compaction.Edits)
}

func bullets(subject string, count int) string {
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, "- **%s %d**: a detail\n", subject, i+1)
	}
	return lines.String()
}

func TestSectionsMoveWholeAndRulesStay(t *testing.T) {
	const (
		top    = "# Memory\n\n## Rules\n### Git\n- Rebase first\n- Squash fixups\n- Sign tags\n- Push once\n- Keep it green\n\n"
		bottom = "## Search\n- [Index](search.md)\n"
	)
	moved := "## v1 API quirks\n" + bullets("Paging", 4) + "\n## v2 API quirks\n" + bullets("Errors", 4)
	store := compacted(t, files{"MEMORY.md": top + moved + "\n" + bottom, "search.md": ""}.Read(t), 20)
	if diff := cmp.Diff(top+"## API quirks\n- [API quirks](reference_api-quirks.md) — open when working on v1, v2\n\n"+bottom, store.Memory.Text); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff("---\nname: API quirks\ndescription: open when working on v1, v2\ntype: reference\n---\n\n"+moved, storetest.Original(store, "reference_api-quirks.md")); diff != "" {
		t.Error(diff)
	}
}

func TestAFlatIndexLosesItsOldestEntriesAndKeepsFeedback(t *testing.T) {
	for name, indent := range map[string]string{"flat": "", "under one parent": "  "} {
		long := storetest.Numbered(230, "x").With(files{"t3.md": "---\ntype: feedback\n---\n"})
		if indent != "" {
			long["MEMORY.md"] = "- Backend\n  " + strings.ReplaceAll(strings.TrimSpace(long["MEMORY.md"]), "\n", "\n  ")
		}
		store := compacted(t, long.Read(t), 0)
		text, lines := store.Memory.Text, store.Measure(parse.Limit{}).Lines
		if lines != 160 || !strings.Contains(text, "(t3.md)") || !strings.Contains(text, "(t229.md)") || strings.Contains(text, "(t0.md)") {
			t.Errorf("%s: %d lines are left:\n%s", name, lines, text)
		}
	}
}

func TestANewestFirstListLosesItsEnd(t *testing.T) {
	var log strings.Builder
	for day := 30; day > 0; day-- {
		fmt.Fprintf(&log, "- 2026-04-%02d: a detail\n", day)
	}
	text := compacted(t, files{"MEMORY.md": log.String()}.Read(t), 30).Memory.Text
	if !strings.HasPrefix(text, "- 2026-04-30") || strings.Contains(text, "- 2026-04-01") {
		t.Error(text)
	}
}

func TestWhatBelongsTogetherStaysTogether(t *testing.T) {
	for _, unit := range []string{
		"1. Tag it\n2. Never push before CI is green\n3. Push\n",
		"Never run this on production:\n\n```\ndrop all\n```\n",
		"<details>\n\nNever skip this\n\nMore\n\n</details>\n",
	} {
		store := compacted(t, files{"MEMORY.md": "## Release\n" + bullets("Fact", 12) + "\n" + unit + "\nProse.\n"}.Read(t), 16)
		if !strings.Contains(store.Memory.Text, unit) {
			t.Errorf("%q is divided:\n%s", unit, store.Memory.Text)
		}
	}
}

func TestASubSectionIsNamedWithItsParent(t *testing.T) {
	text := "## Production\n### Database\n" + bullets("Pool", 9) + "## Staging\n### Database\n" + bullets("Seed", 9)
	want := []string{"reference_production-database.md", "reference_staging-database.md"}
	if diff := cmp.Diff(want, storetest.Reachable(compacted(t, files{"MEMORY.md": text}.Read(t), 12))); diff != "" {
		t.Error(diff)
	}
}

func TestLinksThatWouldBreakDoNotMove(t *testing.T) {
	const fixed = "- ![Plan](docs/plan.png)\n- [Guide](docs/guide.md)\n"
	store := compacted(t, files{"../MEMORY.md": "## Notes\n" + fixed + bullets("Fact", 20), "../docs/guide.md": "", "a.md": ""}.Read(t), 10)
	if !strings.Contains(store.Memory.Text, fixed) {
		t.Errorf("they moved:\n%s", store.Memory.Text)
	}
}

func TestCompactRefuses(t *testing.T) {
	for want, text := range map[string]string{
		"merge conflict":   "<<<<<<< HEAD\n",
		"secret on line 1": storetest.Token + "\n",
		"is not UTF-8":     "caf\xe9\n",
	} {
		if _, err := suggest.Compact(files{"MEMORY.md": text + bullets("Fact", 300)}.Read(t), suggest.CompactOptions{Limit: parse.Limit{}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCompactionLosesNothingAndSettles(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		before, limit := storetest.Messy(t).Read(t), parse.Limit{Lines: rapid.IntRange(30, 60).Draw(t, "limit")}
		after := compacted(t, before, limit.Lines)
		if again, err := suggest.Compact(after, suggest.CompactOptions{Limit: limit}); err != nil || len(again.Edits) > 0 || after.Measure(limit).IsNearLimit() {
			t.Fatalf("a second run gives %v, %v", again.Edits, err)
		}
		texts := []string{after.Memory.Text}
		for _, topic := range after.Topics {
			if topic.Reachable {
				texts = append(texts, topic.Text)
			}
		}
		everything := strings.Join(texts, "\n") + "\n"
		for line := range strings.SplitSeq(before.Memory.Text, "\n") {
			if !strings.Contains(everything, line+"\n") {
				t.Fatalf("%q is lost", line)
			}
		}
		for _, topic := range storetest.Reachable(before) {
			if !slices.Contains(storetest.Reachable(after), topic) {
				t.Fatalf("%s is lost", topic)
			}
		}
	})
}

type files = storetest.Files
