package parse_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

// neighbors are the files to which the references in these tests can lead.
var neighbors = storetest.Files{
	"deploy.md":            "---\nname: Shipping\ndescription: from the file\n---\n",
	"two words.md":         "",
	"ops/oncall.md":        "# On call\n",
	"feedback_run_lint.md": "",
	"cafe\u0301.md":        "",
	"v1.2.md":              "",
	"next.js.md":           "",
	"a/same.md":            "",
	"b/same.md":            "",
	"../docs/guide.md":     "",
	"../Makefile":          "",
}

func readIndex(t *testing.T, text string) *parse.Store {
	t.Helper()
	options := parse.Options{Root: "/home/ana/shop", Home: "/home/ana"}
	return readWith(t, neighbors.With(storetest.Files{"MEMORY.md": text}), storetest.Memory, options)
}

// summarize returns the form, status and path of each of a file's references.
func summarize(file *parse.File) string {
	var summaries []string
	for _, reference := range file.References {
		summary := fmt.Sprint(reference.Form, " ", reference.Status, " ", strings.TrimPrefix(reference.Path, "memory/"))
		summaries = append(summaries, strings.TrimSpace(summary))
	}
	return strings.Join(summaries, ", ")
}

// checkReferences takes the texts of an index file, listed under the summary that each must have.
func checkReferences(t *testing.T, textsBySummary map[string][]string) {
	t.Helper()
	for want, texts := range textsBySummary {
		for _, text := range texts {
			if got := summarize(readIndex(t, text+"\n").Memory); got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestLinks(t *testing.T) {
	checkReferences(t, map[string][]string{
		"link found deploy.md": {
			"- [D](deploy.md) — x", "**[D](./deploy.md#top)**", `[D](deploy.md "title")`, "[D](<deploy.md>)",
			"[D](memory/deploy.md)", "| [D](deploy.md) | x |", "[D][d]\n\n[d]: deploy.md", "[`deploy.md`](deploy.md)",
			"a [long\ntext](deploy.md)", "[D](deploy.md?plain=1)", `- [\]: D](deploy.md)`,
			"# T\n\n    - [D](deploy.md)",
			"<!-- never closed\n\n[D](deploy.md)", "text <!-- open\n  \n[D](deploy.md) -->",
			"- a <!-- b\n- [D](deploy.md) --> c",
		},
		"link found two words.md": {
			"[T](two words.md)", "[T](two%20words.md)", "[T](<two words.md>)",
		},
		"link found ops/oncall.md":                   {`[O](ops\oncall.md)`},
		"link found docs/guide.md":                   {"[G](docs/guide.md)", "[G](../docs/guide.md)"},
		"link found cafe\u0301.md":                   {"[C](café.md)"},
		"link missing Deploy.md":                     {"[D](Deploy.md)"},
		"link missing gone.md":                       {"[G](gone.md)", "[G](memory/gone.md)"},
		"link outside":                               {"[P](../../private.md)", "[P](../.git/x.md)"},
		"link found deploy.md, link missing gone.md": {"# T\n\n\t- [D](deploy.md)\n\t- [G](gone.md)"},
		"": {
			"[x](notes/{name}.md)", "```\n[D](deploy.md)\n```", "<!-- [D](deploy.md) -->", "`[D](deploy.md)`",
			"![D](deploy.md)", "[D](deploy.txt)", "[D](https://example.com/deploy.md)", "[MEMORY](MEMORY.md)",
			"Format:\n\n    - [T](file.md)", "Write `- [T](file.md) —\nhook` here",
		},
	})
}

func TestArrowsWikilinksAndMentions(t *testing.T) {
	checkReferences(t, map[string][]string{
		"arrow found deploy.md": {
			"Deploy → deploy.md", "- [project] Deploy — x -> `memory/deploy.md`", "D → deploy.md <!-- note -->",
		},
		"arrow found two words.md": {"Two → memory/two words.md"},
		"arrow missing gone.md": {
			"Gone → `gone.md`", "Web — built with Next.js → `gone.md`", "Gone →\u00a0`gone.md`",
			"Gone -> memory/gone.md",
		},
		"wikilink found deploy.md": {
			"[[deploy]]", "[[deploy|label]]", "[[deploy#part]]", "[[Shipping]]", "[[ deploy ]]", "[[DEPLOY]]",
			`| [[deploy\|x]] |`,
		},
		"wikilink found b/same.md":            {"[[B/Same]]"},
		"wikilink found ops/oncall.md":        {"[[ops/oncall]]", "[[oncall]]", "[[on call]]"},
		"wikilink found feedback_run_lint.md": {"[[run-lint]]"},
		"wikilink missing":                    {"[[not yet]]"},
		"mention found deploy.md": {
			"see deploy.md.", "`deploy.md`", "@deploy.md", "`deploy`", "详见deploy.md", "---\nsee: deploy.md\n---\n",
		},
		"mention found ops/oncall.md": {"oncall.md"},
		"": {
			"v1 → v2", "renamed `old.md` → `new.md`", "then → gone.md", "plans → `docs/<date>.md`",
			"run → `cat gone.md`", "→ `logs/NNNN-title.md`", "if [[ -f x ]]", "[[logo.png]]",
			"same.md", "docs/guide.md", "docs/deploy.md", "deploy.mdx",
			"https://example.com/memory/deploy.md", "https://example.com/?f=deploy.md",
		},
	})
}

func TestAReferenceNeedsNoExtension(t *testing.T) {
	checkReferences(t, map[string][]string{
		"link found deploy.md": {
			"[D](deploy)", "[D](./deploy#top)", "[D][d]\n\n[d]: deploy", "[D](/memory/deploy)",
		},
		"link found v1.2.md":    {"[V](v1.2)"},
		"link found next.js.md": {"[N](next.js)", "[N](./next.js#top)"},
		"link missing gone.md": {
			"- [Gone](gone) — an entry", "- **[Gone](gone)**", "1. [x] 📌 [Gone](gone)", "| [Gone](gone) | a row |",
		},
		"arrow missing gone.md":       {"- Gone — an entry → `memory/gone`"},
		"mention found ops/oncall.md": {"see `ops/oncall`", "see `memory/ops/oncall`"},
		"mention found deploy.md":     {"release → `deploy`"},
		"arrow found deploy.md":       {"Deploy → `memory/deploy`", "- Deploy — staging first → `deploy`"},
		"": {
			"- [Folder](ops)", "- [Build](../Makefile)", "- [Top](#top)", "- [Title](url)", "- [Mail](mailto:ana)",
			"- [Sic](the wrong word)", "calls handlers[i](event)", "run `/deploy`, `./deploy` or `scripts/deploy`",
			"- [Source](src/next.js)", "- see [the rest](gone)", "see `memory/gone`", "- Ops — all → `memory/ops`",
			"- Old — all → `memory/old/`", "- Data — rows → `memory/rows.json`", "- Code — main → `src/gone`",
		},
	})
}

func TestAnAbsoluteLinkIsDeadIfALiveOneWouldBeFollowed(t *testing.T) {
	const both = "link found deploy.md, link missing gone.md"
	folders := []string{
		"/memory", "/home/ana/shop/memory", "~/shop/memory", "file:///home/ana/shop/memory",
		"~/.claude/projects/-shop/memory", `C:\Users\bo\shop\memory`,
	}
	for _, folder := range folders {
		checkReferences(t, map[string][]string{both: {"[D](" + folder + "/deploy.md) [G](" + folder + "/gone.md)"}})
	}
	checkReferences(t, map[string][]string{
		"link missing gone.md":      {"[G](/memory/gone.md)", "[G](~/shop/memory/gone.md)"},
		"link missing docs/gone.md": {"[G](/docs/gone.md)", "[G](/home/ana/shop/docs/gone.md)"},
		"link outside":              {"[P](/etc/notes.md)", "[P](~/notes.md)", "[P](~/blog/memory/tone.md)"},
	})
}

func TestReferencesUnderAnUnclosedFenceCountIfTheyLeadSomewhere(t *testing.T) {
	const opening, entries = "# T\n```sh\n", "make test\n\n- [D](deploy.md) — x\n- [G](gone.md)\n"
	for _, text := range []string{opening + entries, opening + entries + "```go\n[O](ops/oncall.md)\n```\n"} {
		memory := readIndex(t, text).Memory
		fence := memory.At(parse.Span(memory.Syntax().UnclosedFence))
		if got := summarize(memory); got != "link found deploy.md" || fence != "```sh" {
			t.Errorf("%q: got %q under the fence %q", text, got, fence)
		}
	}
	example := readIndex(t, "```markdown\n[D](deploy.md)\n```sh\nmake\n```\n").Memory
	if summarize(example) != "" || !example.Syntax().UnclosedFence.IsEmpty() {
		t.Error("a fence inside an example of Markdown is taken for a forgotten one")
	}
}

func TestAWrappedLineIsNoEntry(t *testing.T) {
	isEntryByText := map[string]bool{
		"- Billing note, see\n  [[deploy]]. Invoices are monthly.":         false,
		"- Billing is monthly\n  ([D](deploy.md)) and never late":          false,
		"- Billing is described in\n  [D](deploy.md) — the long version":   false,
		"- Billing. Compare\n  [[oncall]] and\n  [[deploy]] for the rest":  false,
		"Before you release, read\n[D](deploy.md) from top to bottom.":     false,
		"> Before you release, read\n> [D](deploy.md) from top to bottom.": false,
		"- Releases\n  - [D](deploy.md)":                                   true,
		"- Releases:\n  [D](deploy.md)":                                    true,
		"- Releases\n  [D](deploy.md) — staging first":                     true,
		"[O](ops/oncall.md) who to call\n[D](deploy.md) staging first":     true,
		"## Topics\n[D](deploy.md) staging first":                          true,
		"These are the topics.\n[D](deploy.md) staging first":              true,
		"- Deploy notes — staging first, and\n  → `deploy.md`":             true,
	}
	for text, want := range isEntryByText {
		if got := readIndex(t, text).Topic("memory/deploy.md").Entry.IsEntry; got != want {
			t.Errorf("%q: IsEntry is %v", text, got)
		}
	}
}

func TestNamesAndDescriptions(t *testing.T) {
	// Each value is the name, a slash and the description.
	tests := map[string]string{
		"- [Deploy](deploy.md) — staging **first**":                "Deploy / staging first",
		"- [deploy.md](deploy.md): staging first":                  "Shipping / staging first",
		"- **[Deploy](deploy.md)** (staging first)":                "Deploy / staging first",
		"1. [Deploy](deploy.md). One<br>two &amp; three\nand four": "Deploy / One two & three and four",
		"| Ops | see [D](deploy.md), [O](ops/oncall.md) | both |":  "D / Ops — both",
		"- Ops: [Deploy](deploy.md) staging first":                 "Deploy / staging first",
		"- Deploy — staging first\n\t→ deploy.md#top":              "Deploy / staging first",
		"- [Deploy](deploy.md)":                                    "Deploy / from the file",
		"- [Deploy](deploy.md) — staging\n  first\n- next":         "Deploy / staging first",
		"- [Deploy](deploy.md) — x y · [O](ops/oncall.md) — z":     "Deploy / x y",
		"- [Deploy](deploy.md) — see [O](ops/oncall.md) too":       "Deploy / see O too",
		"[project] Deploy notes – staging first → `deploy.md`":     "Deploy notes / staging first",
		"- Deploy notes — staging first\n  → `deploy.md`":          "Deploy notes / staging first",
		"| 1 | [Deploy](deploy.md) | staging first | weekly |":     "Deploy / staging first — weekly",
		"- **Deploys**: staging first. See `deploy.md`":            "Deploys / staging first.",
		"- Deploys — staging first → deploy.md (updated May)":      "Deploys / staging first",
		"- See [Deploy](deploy.md) (staging first)":                "Deploy / staging first",
		"- [Deploy](deploy.md) (2026-01-02) #ops":                  "Deploy / from the file",
		"- 部署流程详见deploy.md文件":                                      "Shipping / from the file",
		"Read [the notes](deploy.md) before you start.":            "the notes / from the file",
		"See deploy.md.\n\n- [Deploy](deploy.md) — its entry":      "Deploy / its entry",
		"- Bills, see\n  [[deploy]]. Monthly.\n- [D](deploy) — ok": "D / ok",
	}
	for text, want := range tests {
		topic := readIndex(t, text).Topic("memory/deploy.md")
		if got := topic.Name + " / " + topic.Description; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestPositionsCountCodePoints(t *testing.T) {
	long := strings.Repeat("é", 1000)
	line := long + " [D](deploy.md) " + long
	memory := readIndex(t, "# 字\r\n"+line+"\r\n").Memory
	target := memory.References[0].Target
	want := parse.Position{Line: 2, Column: 1006, ByteColumn: 2006}
	if diff := cmp.Diff(want, memory.Position(target.Start)); diff != "" {
		t.Error(diff)
	}
	if got := memory.At(memory.Line(target.Start)); got != line {
		t.Errorf("the line is %q", got)
	}
}

func FuzzReferences(f *testing.F) {
	f.Add("---\nname: x\n---\n- [D](deploy.md) — a\n  → `gone.md`\n| [[oncall|x]] | y |\n<!--\n-->")
	f.Add("[a][b]\n\n[b]: <two words.md>\n- see\n  [D](/memory/deploy) `mem:ops/oncall`\n```sh\n[[deploy]]\n```go\n")
	f.Fuzz(func(t *testing.T, text string) {
		project := neighbors.With(storetest.Files{"MEMORY.md": text}).FS()
		store, err := parse.Read(project, storetest.Memory, parse.Options{Layout: &parse.Layout{MemLinks: true}})
		if err != nil {
			t.Skip("not text")
		}
		if load := store.Measure(parse.Limit{Lines: 2, Chars: 40}); load.LostLines > load.Lines {
			t.Fatalf("more is lost than there is: %+v", load)
		}
		for _, reference := range store.Memory.References {
			if store.Memory.At(reference.Target) == "" || strings.HasPrefix(reference.Path, "../") {
				t.Fatalf("%+v has no target, or leaves the project", reference)
			}
		}
	})
}
