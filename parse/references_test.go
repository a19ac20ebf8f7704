package parse_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

var neighbours = storetest.Files{
	"deploy.md":                          "---\nname: Shipping\ndescription: from the file\n---\n",
	"two words.md":                       "",
	"ops/oncall.md":                      "# On call\n",
	"feedback_run_lint.md":               "",
	"cafe" + string(rune(0x301)) + ".md": "",
	"a/same.md":                          "",
	"b/same.md":                          "",
	"../docs/guide.md":                   "",
}

func referencesIn(t *testing.T, memory string) string {
	t.Helper()
	var found []string
	for _, r := range neighbours.With(storetest.Files{"MEMORY.md": memory}).Read(t).Memory.References {
		found = append(found, strings.TrimSpace(fmt.Sprint(r.Form, " ", r.Status, " ", strings.TrimPrefix(r.Path, "memory/"))))
	}
	return strings.Join(found, ", ")
}

func TestEveryFormOfReference(t *testing.T) {
	for want, sources := range map[string][]string{
		"link found deploy.md": {
			"- [D](deploy.md) — x", "**[D](./deploy.md#top)**", `[D](deploy.md "title")`, "[D](<deploy.md>)", "[D](memory/deploy.md)",
			"| [D](deploy.md) | x |", "[D][d]\n\n[d]: deploy.md", "[`deploy.md`](deploy.md)", "a [long\ntext](deploy.md)",
			"[D](/memory/deploy.md)", "[D](~/.claude/projects/-shop/memory/deploy.md)", "<!-- never closed\n\n[D](deploy.md)",
			"text <!-- open\n  \n[D](deploy.md) -->", "- a <!-- b\n- [D](deploy.md) --> c", "[D](deploy.md?plain=1)", `- [\]: D](deploy.md)`, "# T\n\n    - [D](deploy.md)",
		},
		"link found two words.md":                       {"[T](two words.md)", "[T](two%20words.md)", "[T](<two words.md>)"},
		"link found ops/oncall.md":                      {`[O](ops\oncall.md)`},
		"link found docs/guide.md":                      {"[G](docs/guide.md)", "[G](../docs/guide.md)"},
		"link found cafe" + string(rune(0x301)) + ".md": {"[C](café.md)"},
		"link missing Deploy.md":                        {"[D](Deploy.md)"},
		"link missing gone.md":                          {"[G](gone.md)", "[G](memory/gone.md)"},
		"link outside":                                  {"[P](../../private.md)", "[P](/etc/notes.md)", "[P](../.git/x.md)"},
		"arrow found deploy.md":                         {"Deploy → deploy.md", "- [project] Deploy — x -> `memory/deploy.md`", "D → deploy.md <!-- note -->"},
		"link found deploy.md, link missing gone.md":    {"# T\n\n\t- [D](deploy.md)\n\t- [G](gone.md)"},
		"arrow found two words.md":                      {"Two → memory/two words.md"},
		"wikilink found b/same.md":                      {"[[B/Same]]"},
		"arrow missing gone.md":                         {"Gone → `gone.md`", "Web — built with Next.js → `gone.md`", "Gone →" + string(rune(0xa0)) + "`gone.md`", "Gone -> memory/gone.md"},
		"wikilink found deploy.md":                      {"[[deploy]]", "[[deploy|label]]", "[[deploy#part]]", "[[Shipping]]", "[[ deploy ]]", "[[DEPLOY]]", `| [[deploy\|x]] |`},
		"wikilink found ops/oncall.md":                  {"[[ops/oncall]]", "[[oncall]]", "[[on call]]"},
		"wikilink found feedback_run_lint.md":           {"[[run-lint]]"},
		"wikilink missing":                              {"[[not yet]]"},
		"mention found deploy.md":                       {"see deploy.md.", "`deploy.md`", "@deploy.md", "`deploy`", "详见deploy.md", "---\nsee: deploy.md\n---\n"},
		"mention found ops/oncall.md":                   {"oncall.md"},
		"": {
			"v1 → v2", "renamed `old.md` → `new.md`", "then → gone.md", "plans → `docs/<date>.md`", "[x](notes/{name}.md)",
			"```\n[D](deploy.md)\n```", "<!-- [D](deploy.md) -->", "`[D](deploy.md)`", "![D](deploy.md)", "[D](deploy.txt)",
			"[D](https://example.com/deploy.md)", "https://example.com/memory/deploy.md", "same.md", "docs/guide.md", "docs/deploy.md",
			"deploy.mdx", "if [[ -f x ]]", "[[logo.png]]", "[MEMORY](MEMORY.md)", "run → `cat gone.md`",
			"Format:\n\n    - [T](file.md)", "Write `- [T](file.md) —\nhook` here", "→ `logs/NNNN-title.md`", "https://example.com/?f=deploy.md",
		},
	} {
		for _, source := range sources {
			if got := referencesIn(t, source+"\n"); got != want {
				t.Errorf("%q: got %q, want %q", source, got, want)
			}
		}
	}
}

func TestNamesAndDescriptions(t *testing.T) {
	for source, want := range map[string][2]string{
		"- [Deploy](deploy.md) — staging **first**":                {"Deploy", "staging first"},
		"- [deploy.md](deploy.md): staging first":                  {"Shipping", "staging first"},
		"- **[Deploy](deploy.md)** (staging first)":                {"Deploy", "staging first"},
		"1. [Deploy](deploy.md). One<br>two &amp; three\nand four": {"Deploy", "One two & three and four"},
		"| Ops | see [D](deploy.md), [O](ops/oncall.md) | both |":  {"D", "Ops — both"},
		"- Ops: [Deploy](deploy.md) staging first":                 {"Deploy", "staging first"},
		"- Deploy — staging first\n\t→ deploy.md#top":              {"Deploy", "staging first"},
		"- [Deploy](deploy.md)":                                    {"Deploy", "from the file"},
		"- [Deploy](deploy.md) — staging\n  first\n- next":         {"Deploy", "staging first"},
		"- [Deploy](deploy.md) — x y · [O](ops/oncall.md) — z":     {"Deploy", "x y"},
		"- [Deploy](deploy.md) — see [O](ops/oncall.md) too":       {"Deploy", "see O too"},
		"[project] Deploy notes – staging first → `deploy.md`":     {"Deploy notes", "staging first"},
		"- Deploy notes — staging first\n  → `deploy.md`":          {"Deploy notes", "staging first"},
		"| 1 | [Deploy](deploy.md) | staging first | weekly |":     {"Deploy", "staging first — weekly"},
		"- **Deploys**: staging first. See `deploy.md`":            {"Deploys", "staging first."},
		"- Deploys — staging first → deploy.md (updated May)":      {"Deploys", "staging first"},
		"- See [Deploy](deploy.md) (staging first)":                {"Deploy", "staging first"},
		"- [Deploy](deploy.md) (2026-01-02) #ops":                  {"Deploy", "from the file"},
		"- 部署流程详见deploy.md文件":                                      {"Shipping", "from the file"},
		"Read [the notes](deploy.md) before you start.":            {"the notes", "from the file"},
		"See deploy.md.\n\n- [Deploy](deploy.md) — its entry":      {"Deploy", "its entry"},
	} {
		topic := neighbours.With(storetest.Files{"MEMORY.md": source}).Read(t).Topic("memory/deploy.md")
		if got := [2]string{topic.Name, topic.Description}; got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestPositionsCountCodePoints(t *testing.T) {
	long := strings.Repeat("é", 1000)
	memory := neighbours.With(storetest.Files{"MEMORY.md": "# 字\r\n" + long + " [D](deploy.md) " + long + "\r\n"}).Read(t).Memory
	target := memory.References[0].Target
	if diff := cmp.Diff(parse.Position{Line: 2, Column: 1006, ByteColumn: 2006}, memory.Position(target.Start)); diff != "" {
		t.Error(diff)
	}
	if got := memory.At(memory.Line(target.Start)); got != long+" [D](deploy.md) "+long {
		t.Errorf("the line is %q", got)
	}
}

func FuzzReferences(f *testing.F) {
	f.Add("---\nname: x\n---\n- [D](deploy.md) — a\n  → `gone.md`\n| [[oncall|x]] | y |\n[a][b]\n\n[b]: <two words.md>\n<!--\n-->")
	f.Fuzz(func(t *testing.T, text string) {
		store, err := parse.Read(neighbours.With(storetest.Files{"MEMORY.md": text}).FS(), storetest.Memory, parse.Options{})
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
