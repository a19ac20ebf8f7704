package compact_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/compact"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

type files = storetest.Files

// compacted returns a store after its compaction for a limit in lines. A limit of 0 is the usual 200.
func compacted(t storetest.T, store *parse.Store, lines int) *parse.Store {
	t.Helper()
	result, err := compact.Compact(store, compact.Options{Limit: parse.Limit{Lines: lines}})
	if err != nil {
		t.Fatal(err)
	}
	return storetest.Patched(t, store, result.Edits)
}

func bullets(subject string, count int) string {
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, "- **%s %d**: a detail\n", subject, i+1)
	}
	return lines.String()
}

// section returns a heading with bullets about a subject, and a blank line.
func section(heading, subject string, count int) string {
	return heading + "\n" + bullets(subject, count) + "\n"
}

// entries returns a list of entries, and adds their topics to a store.
func entries(store files, name string, count int, description string) string {
	var lines strings.Builder
	for i := range count {
		file := fmt.Sprintf("%s%d.md", strings.ToLower(name), i)
		store[file] = "A note.\n"
		fmt.Fprintf(&lines, "- [%s%d](%s) — %s\n", name, i, file, description)
	}
	return lines.String()
}

func wantText(t *testing.T, store *parse.Store, name, want string) {
	t.Helper()
	diff := cmp.Diff(want, storetest.Original(store, name))
	if diff != "" {
		t.Errorf("%s:\n%s", name, diff)
	}
}

func wantKept(t *testing.T, store *parse.Store, stays, leaves []string) {
	t.Helper()
	for _, text := range stays {
		if !strings.Contains(store.Memory.Text, text) {
			t.Errorf("%q left MEMORY.md:\n%s", text, store.Memory.Text)
		}
	}
	for _, text := range leaves {
		if strings.Contains(store.Memory.Text, text) {
			t.Errorf("%q is still in MEMORY.md:\n%s", text, store.Memory.Text)
		}
	}
}

func TestWhatMovesAndWhatStays(t *testing.T) {
	topics := files{"feedback_tone.md": "Be brief.\n"}
	for name, test := range map[string]struct {
		memory        string
		limit         int
		stays, leaves []string
	}{
		"the oldest day goes, although the newest is larger and comes first": {
			memory: section("## 2026-08-21 Export", "New", 10) + section("## 2026-07-03 Login", "Middle", 6) +
				section("## 2026-06-03 Cache", "Old", 8),
			limit: 35, stays: []string{"**New 1**", "**Middle 1**"}, leaves: []string{"**Old 8**"},
		},
		"dates may be spelled out": {
			memory: section("## Export (3 March 2026)", "New", 10) + section("## Login (Feb 27, 2026)", "Old", 8),
			limit:  25, stays: []string{"**New 1**"}, leaves: []string{"**Old 8**"},
		},
		"finished work goes before a larger subject": {
			memory: section("## Billing", "Live", 14) + section("## Import (done)", "Over", 7) +
				section("## Search", "Last", 3),
			limit: 36, stays: []string{"**Live 1**"}, leaves: []string{"**Over 7**"},
		},
		"a status line counts as part of the heading": {
			memory: section("## Billing", "Live", 14) + section("## Import\n**Status:** Done\n", "Over", 7) +
				section("## Search", "Last", 3),
			limit: 38, stays: []string{"**Live 1**"}, leaves: []string{"**Over 7**"},
		},
		"a heading that denies being finished is not": {
			memory: section("## Import: not done", "Open", 7) + section("## Billing", "Large", 14) +
				section("## Search", "Last", 3),
			limit: 36, stays: []string{"**Open 1**"}, leaves: []string{"**Large 1**"},
		},
		"without dates the last section is the newest": {
			memory: section("## Billing", "Old", 8) + section("## Rules", "Rule", 10) + section("## Search", "New", 10),
			limit:  40, stays: []string{"**New 1**", "**Rule 1**"}, leaves: []string{"**Old 1**"},
		},
		"the highest number of a series stays": {
			memory: section("## Sprint 10", "Ten", 7) + section("## Sprint 9", "Nine", 7) +
				section("## Sprint 8", "Eight", 7),
			limit: 30, stays: []string{"**Ten 1**", "**Nine 1**"}, leaves: []string{"**Eight 1**"},
		},
		"old lines of two logs go before the new lines of either": {
			memory: "## API\n" + logOf("api", 1, 2, 3, 4, 5, 20, 21, 22) +
				"\n## Web\n" + logOf("web", 23, 19, 9, 8, 7, 6),
			limit: 18, stays: []string{"api 20", "web 19"}, leaves: []string{"api 1\n", "api 5", "web 6", "web 8"},
		},
		"finished entries go before older ones": {
			memory: entries(topics, "Live", 10, "merged configs are cached") + entries(topics, "Over", 6, "DONE") +
				entries(topics, "Half", 4, "DONE, awaiting review"),
			limit: 22, stays: []string{"(live0.md)", "(half0.md)"}, leaves: []string{"(over0.md)", "(over5.md)"},
		},
		"a flat index loses its top, but not its feedback": {
			memory: "- [Tone](feedback_tone.md)\n" + entries(topics, "Note", 230, "x"),
			stays:  []string{"(feedback_tone.md)", "(note229.md)"}, leaves: []string{"(note0.md)"},
		},
		"an order stays when its section goes": {
			memory: "## Billing\n- Never refund twice\n" + bullets("Fact", 20) + "\n## Search\n- Fuzzy\n",
			limit:  24, stays: []string{"## Billing\n- Never refund twice\n"}, leaves: []string{"**Fact 1**"},
		},
		"an introduction stays as long as what it introduces": {
			memory: "# Shop\n\nOnly for the shop.\n\n## Rules\n- Rebase\n\n" + section("## Findings", "Fact", 16) +
				"# Blog\n\n- Static\n",
			limit: 28, stays: []string{"Only for the shop."}, leaves: []string{"**Fact 1**"},
		},
		"a stressed heading is a rule, however large its section": {
			memory: section("## CRITICAL: QA owns all the tests", "Rule", 10) + section("## Billing", "Fact", 9) +
				section("## Search", "Last", 3),
			limit: 32, stays: []string{"**Rule 1**"}, leaves: []string{"**Fact 1**"},
		},
		"a dated convention in Chinese is a rule": {
			memory: section("## 部署路径约定 (2026-06-01)", "Rule", 9) + section("## 导入功能 (2026-06-20)", "Old", 9) +
				section("## 导出功能 (2026-07-01)", "New", 3),
			limit: 32, stays: []string{"**Rule 1**"}, leaves: []string{"**Old 1**"},
		},
		"a day before the last is not worth a rule, although the last is finished": {
			memory: section("## Rules", "Rule", 14) + section("## 2026-03-22 Reading", "Old", 8) +
				section("## 2026-03-24 Import (done)", "Over", 6),
			limit: 33, stays: []string{"**Rule 1**"}, leaves: []string{"**Old 1**", "**Over 1**"},
		},
		"a dead link stays an error": {
			memory: "- [Gone](gone.md)\n" + entries(topics, "Item", 30, "x"),
			limit:  30, stays: []string{"(gone.md)"}, leaves: []string{"(item0.md)"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			after := compacted(t, topics.With(files{"MEMORY.md": test.memory}).Read(t), test.limit)
			wantKept(t, after, test.stays, test.leaves)
		})
	}
}

func logOf(subject string, days ...int) string {
	var lines strings.Builder
	for _, day := range days {
		fmt.Fprintf(&lines, "- 2026-04-%02d: %s %[1]d\n", day, subject)
	}
	return lines.String()
}

func TestItActsFrom80PercentAndGetsUnder70(t *testing.T) {
	for lines, want := range map[int]int{159: 159, 160: 139, 230: 139, 3000: 139} {
		got := compacted(t, storetest.Numbered(lines, "x").Read(t), 0).Measure(parse.Limit{}).Lines
		if got != want {
			t.Errorf("%d lines became %d, want %d", lines, got, want)
		}
	}
}

func TestLongLinesCountAgainstTheLimitInCharacters(t *testing.T) {
	store := compacted(t, storetest.Numbered(100, strings.Repeat("word ", 60)).Read(t), 0)
	got := store.Measure(parse.Limit{}).Percent()
	if got >= 70 || got < 68 {
		t.Errorf("MEMORY.md is at %.1f%%, want just under 70%%", got)
	}
}

func TestASubIndexRepeatsHeadingsTableHeadsAndDefinitions(t *testing.T) {
	const (
		top  = "# Shop\n\n## Production\n\n### Rules\n- Rebase\n\n### Database\n"
		rows = "| Pool | Size |\n|---|---|\n| Main[^1] | 20 |\n| [Jobs][jobs] | 5 |\n| Mail | 2 |\n| Logs | 1 |\n"
		end  = "## Search\n- Fuzzy[^2]\n\n"
		used = "[^1]: Shared with[^2]\n    the admin.\n[^2]: Since May.\n[jobs]: jobs.md\n"
	)
	store := compacted(t, files{"MEMORY.md": top + rows + "\n" + end + used, "jobs.md": ""}.Read(t), 22)
	const (
		name        = "Production: Database"
		description = "open when working on Main, Jobs, Mail, Logs"
	)
	wantText(t, store, "MEMORY.md",
		top+"- ["+name+"](reference_production-database.md) — "+description+"\n\n"+end+"[^2]: Since May.\n")
	wantText(t, store, "reference_production-database.md",
		"---\nname: \""+name+"\"\ndescription: "+description+"\ntype: reference\n---\n\n"+
			"# Shop\n\n## Production\n\n### Database\n"+rows+"\n"+used)
}

func TestASeriesSharesAFileAndItsEntryGoesUnderTheParent(t *testing.T) {
	old := section("## v1 API quirks", "Paging", 3) + section("## v2 API quirks", "Errors", 3)
	const rest = "## Rules\n- Rebase\n\n"
	latest := "## v3 API quirks\n" + bullets("Tokens", 3)
	store := compacted(t, files{"MEMORY.md": "# Memory\n\n" + rest + old + latest}.Read(t), 18)
	wantText(t, store, "MEMORY.md", "# Memory\n\n"+
		"- [API quirks, v1 to v2](reference_api-quirks-v1-to-v2.md) — open when working on "+
		"Paging 1, Paging 2, Paging 3, Errors 1, Errors 2, Errors 3\n\n"+rest+latest)
}

func TestWhatBelongsTogetherStaysTogether(t *testing.T) {
	for _, unit := range []string{
		"1. Tag it\n2. Never push before CI is green\n3. Push\n",
		"Never run this on production:\n\n```\ndrop all\n```\n",
		"Never do any of these:\n- Force-push\n- Skip hooks\n",
		"<details>\n\nNever skip this\n\nMore\n\n</details>\n",
	} {
		memory := "## Release\n" + bullets("Fact", 12) + "\n" + unit + "\nProse.\n"
		wantKept(t, compacted(t, files{"MEMORY.md": memory}.Read(t), 18), []string{unit}, []string{"**Fact 1**"})
	}
}

func TestBothHalvesOfALongListKeepItsLeadIn(t *testing.T) {
	const leadIn = "These failed on ARM:\n- **Case "
	memory := "## Builds\nThese failed on ARM:\n" + bullets("Case", 60)
	store := compacted(t, files{"MEMORY.md": memory}.Read(t), 40)
	wantKept(t, store, []string{leadIn, "**Case 60**"}, []string{"**Case 1**"})
	if !strings.Contains(store.Topics[0].Text, leadIn+"1**") {
		t.Errorf("the lead-in is missing:\n%s", store.Topics[0].Text)
	}
}

func TestWhatWouldBreakElsewhereStays(t *testing.T) {
	for name, text := range map[string]string{
		"an image":                   "- ![Plan](docs/plan.png)\n",
		"a topic outside the folder": "- [Guide](docs/guide.md)\n",
		"an import":                  "@memory/a.md\n",
		"a link to another section":  "- See [the end](#end)\n",
		"a marker for a script":      "<!-- BEGIN generated -->\n",
	} {
		t.Run(name, func(t *testing.T) {
			memory := "## Notes\n" + text + "\n" + bullets("Fact", 20) + "\n## End\n- Last\n"
			store := compacted(t, files{"../MEMORY.md": memory, "../docs/guide.md": "", "a.md": ""}.Read(t), 16)
			wantKept(t, store, []string{text}, []string{"**Fact 1**"})
		})
	}
}

func TestALinkedHeadingStays(t *testing.T) {
	var sections strings.Builder
	for day := 1; day <= 6; day++ {
		sections.WriteString(section(fmt.Sprintf("## 2026-04-0%d", day), "Fact", 5))
	}
	days := sections.String()
	for name, store := range map[string]files{
		"from MEMORY.md": {"MEMORY.md": "See [it](#2026-04-02).\n\n" + days},
		"from a topic":   {"MEMORY.md": days, "a.md": "See [it](MEMORY.md#2026-04-02).\n"},
		"by a wikilink":  {"MEMORY.md": "See [[#2026-04-02]].\n\n" + days},
	} {
		t.Run(name, func(t *testing.T) {
			wantKept(t, compacted(t, store.Read(t), 30), []string{"## 2026-04-02\n- ["}, []string{"## 2026-04-01"})
		})
	}
}

func TestASecondCompactionUsesAnotherName(t *testing.T) {
	topics := files{}
	topics["MEMORY.md"] = entries(topics, "First", 170, "x")
	once := compacted(t, topics.Read(t), 0)
	topics["reference_earlier-entries.md"] = storetest.Original(once, "reference_earlier-entries.md")
	topics["MEMORY.md"] = once.Memory.Text + entries(topics, "Second", 30, "x")

	var got []string
	for _, reference := range compacted(t, topics.Read(t), 0).Memory.References[:2] {
		got = append(got, reference.Name+" in "+reference.Path)
	}
	diff := cmp.Diff([]string{
		"Earlier entries in memory/reference_earlier-entries.md",
		"Earlier entries, part 2 in memory/reference_earlier-entries-2.md",
	}, got)
	if diff != "" {
		t.Error(diff)
	}
}

func TestNewFilesKeepCRLF(t *testing.T) {
	memory := strings.ReplaceAll(bullets("Fact", 30), "\n", "\r\n")
	text := storetest.Original(compacted(t, files{"MEMORY.md": memory}.Read(t), 30), "reference_earlier-notes.md")
	if text == "" || strings.Count(text, "\r\n") != strings.Count(text, "\n") {
		t.Errorf("the new file is %q", text)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for want, text := range map[string]string{
		"merge conflict on line 1":          "<<<<<<< HEAD\n",
		"secret on line 1":                  storetest.Token + "\n",
		"more than 500,000 lines":           strings.Repeat("\n", 500_000),
		"is not UTF-8":                      "caf\xe9\n",
		"code fence on line 2":              "\n```\n",
		"cannot be brought under the limit": strings.Repeat("- [up](#end)\n", 210) + "\n## End\n",
	} {
		_, err := compact.Compact(files{"MEMORY.md": text + bullets("Fact", 300)}.Read(t), compact.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestItEndsATruncationEvenIfTheTargetIsOutOfReach(t *testing.T) {
	memory := strings.Repeat("- [down](#end)\n", 170) + "\n## End\n" + bullets("Fact", 100)
	load := compacted(t, files{"MEMORY.md": memory}.Read(t), 0).Measure(parse.Limit{})
	if load.IsTruncated() {
		t.Errorf("%d lines are left", load.Lines)
	}
}
