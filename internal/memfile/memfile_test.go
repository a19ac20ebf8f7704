package memfile_test

import (
	"testing"

	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

func TestAnEntryJoinsInTheStoresStyle(t *testing.T) {
	for before, added := range map[string]string{
		"- [A](a.md) — x\n":                       "- [Tests](feedback_b.md) — run first\n",
		"* **[A](./a.md)**: x\n":                  "* **[Tests](./feedback_b.md)**: run first\n",
		"1. [a.md](a.md) - x\n":                   "2. [feedback_b.md](feedback_b.md) - run first\n",
		"A -- x -> `memory/a.md`\n":               "Tests -- run first -> `memory/feedback_b.md`\n",
		"- [[a]] — x\n":                           "- [[feedback_b]] — run first\n",
		"- `a.md` — x\n":                          "- `feedback_b.md` — run first\n",
		"| T | Why |\n|-|-|\n| [A](a.md) | x |\n": "| [Tests](feedback_b.md) | run first |\n",
		"| T | F | Why | Who |\n|-|-|-|-|\n| Topic | [a.md](a.md) | the reason | me |\n":   "| Tests | [feedback_b.md](feedback_b.md) | run first |  |\n",
		"- [A](a.md) — x\nwrapped here\n":                                                  "- [Tests](feedback_b.md) — run first\n",
		"- [A](a.md) — x\r\n":                                                              "- [Tests](feedback_b.md) — run first\r\n",
		"- [A](a.md) — x":                                                                  "\n- [Tests](feedback_b.md) — run first",
		"| F | Type | Why | On |\n|-|-|-|-|\n| [A](a.md) | project | why | 2026-01-01 |\n": "| [Tests](feedback_b.md) | feedback | run first |  |\n",
		"## One\n1. [A](a.md)\n## Two\nProse.\n":                                           "\n## Other topics\n\n1. [Tests](feedback_b.md) — run first\n",
		"| T | F | Status |\n|-|-|-|\n| Topic | [A](a.md) | active |\n":                    "| Tests | [Tests](feedback_b.md) |  |\n",
		"Only prose.\n":                         "\n- [Tests](feedback_b.md) — run first\n",
		"":                                      "# Memory\n\n- [Tests](feedback_b.md) — run first\n",
		"## One\n- [A](a.md)\n## Two\nProse.\n": "\n## Other topics\n\n- [Tests](feedback_b.md) — run first\n",
	} {
		if got := add(t, before); got != before+added {
			t.Errorf("%q became %q", before, got)
		}
	}
}

func TestAnEntryGoesWhereItBelongs(t *testing.T) {
	const entry = "- [Tests](feedback_b.md) — run first\n"
	for head, tail := range map[string]string{
		"## Feedback\n- [A](a.md)\n  - child\n": "\n## Project\n- [A](a.md#x)\n",
		"- [A](a.md)\n":                         "```\nnever closed\n",
	} {
		if got := add(t, head+tail); got != head+entry+tail {
			t.Errorf("%q became %q", head+tail, got)
		}
	}
}

func TestANameThatLooksLikeAListMarkerGetsALink(t *testing.T) {
	style := memfile.StyleOf(storetest.Files{"MEMORY.md": "A → a.md", "a.md": ""}.Read(t))
	if got, want := style.Line(memfile.Entry{Name: "42)", Path: "memory/b.md"}), "[42)](b.md)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func add(t *testing.T, memory string) string {
	t.Helper()
	store := storetest.Files{"MEMORY.md": memory, "a.md": "", "feedback_b.md": ""}.Read(t)
	addition, err := memfile.NewIndex(store).Propose(memfile.Entry{Name: "Tests", Description: "run first", Path: "memory/feedback_b.md", Type: "feedback"})
	if err != nil {
		t.Fatal(err)
	}
	return storetest.Original(storetest.Patched(t, store, []parse.Edit{addition.Edit}), "MEMORY.md")
}

func TestNamesNeverCollide(t *testing.T) {
	store := storetest.Files{"MEMORY.md": "", "Project_Use_Redis.md": "", "project_note.md/inside.txt": ""}.Read(t)
	namer := memfile.NewNamer(store)
	for _, test := range []struct {
		words []string
		want  string
	}{
		{[]string{"use", "redis"}, "project_use-redis-2.md"},
		{[]string{"use", "redis"}, "project_use-redis-3.md"},
		{[]string{"a", "b", "c", "d", "e", "f"}, "project_a-b-c-d-e.md"},
		{[]string{"a", "b", "c", "d", "e", "g"}, "project_a-b-c-d-e-g.md"},
		{[]string{"Café", "1.2", "缓存"}, "project_cafe-1-2-缓存.md"},
		{nil, "project_note-2.md"},
	} {
		if got := namer.Name("project", test.words); got != test.want {
			t.Errorf("%v is named %s, want %s", test.words, got, test.want)
		}
	}
}
