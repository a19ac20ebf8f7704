package memfile_test

import (
	"testing"

	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

func TestAnEntryJoinsInTheStoresStyle(t *testing.T) {
	for name, test := range map[string]struct{ before, added string }{
		"a link": {
			before: "- [A](a.md) — x\n",
			added:  "- [Tests](feedback_b.md) — run first\n",
		},
		"bold, from ./": {
			before: "* **[A](./a.md)**: x\n",
			added:  "* **[Tests](./feedback_b.md)**: run first\n",
		},
		"numbered file names": {
			before: "1. [a.md](a.md) - x\n",
			added:  "2. [feedback_b.md](feedback_b.md) - run first\n",
		},
		"an absolute path": {
			before: "- [A](/home/kim/my%20notes/memory/a.md) — x\n",
			added:  "- [Tests](/home/kim/my%20notes/memory/feedback_b.md) — run first\n",
		},
		"an arrow": {
			before: "A -- x -> `memory/a.md`\n",
			added:  "Tests -- run first -> `memory/feedback_b.md`\n",
		},
		"a wikilink": {
			before: "- [[a]] — x\n",
			added:  "- [[feedback_b]] — run first\n",
		},
		"a quoted path": {
			before: "- `a.md` — x\n",
			added:  "- `feedback_b.md` — run first\n",
		},
		"a table": {
			before: "| T | Why |\n|-|-|\n| [A](a.md) | x |\n",
			added:  "| [Tests](feedback_b.md) | run first |\n",
		},
		"a table with names": {
			before: "| T | F | Why | Who |\n|-|-|-|-|\n| Topic | [a.md](a.md) | the reason | me |\n",
			added:  "| Tests | [feedback_b.md](feedback_b.md) | run first |  |\n",
		},
		"a table with types": {
			before: "| F | Type | Why | On |\n|-|-|-|-|\n| [A](a.md) | project | why | 2026-01-01 |\n",
			added:  "| [Tests](feedback_b.md) | feedback | run first |  |\n",
		},
		"a table with a status": {
			before: "| T | F | Status |\n|-|-|-|\n| Topic | [A](a.md) | active |\n",
			added:  "| Tests | [Tests](feedback_b.md) |  |\n",
		},
		"a wrapped entry": {
			before: "- [A](a.md) — x\nwrapped here\n",
			added:  "- [Tests](feedback_b.md) — run first\n",
		},
		"CRLF": {
			before: "- [A](a.md) — x\r\n",
			added:  "- [Tests](feedback_b.md) — run first\r\n",
		},
		"no final line feed": {
			before: "- [A](a.md) — x",
			added:  "\n- [Tests](feedback_b.md) — run first",
		},
		"sections": {
			before: "## One\n- [A](a.md)\n## Two\nProse.\n",
			added:  "\n## Other topics\n\n- [Tests](feedback_b.md) — run first\n",
		},
		"numbered sections": {
			before: "## One\n1. [A](a.md)\n## Two\nProse.\n",
			added:  "\n## Other topics\n\n1. [Tests](feedback_b.md) — run first\n",
		},
		"prose": {
			before: "Only prose.\n",
			added:  "\n- [Tests](feedback_b.md) — run first\n",
		},
		"an empty file": {
			before: "",
			added:  "# Memory\n\n- [Tests](feedback_b.md) — run first\n",
		},
	} {
		got := add(t, test.before)
		if got != test.before+test.added {
			t.Errorf("%s: %q became %q", name, test.before, got)
		}
	}
}

func TestAnEntryGoesWhereItBelongs(t *testing.T) {
	const entry = "- [Tests](feedback_b.md) — run first\n"
	for head, tail := range map[string]string{
		"## Feedback\n- [A](a.md)\n  - child\n": "\n## Project\n- [A](a.md#x)\n",
		"- [A](a.md)\n":                         "```\nnever closed\n",
	} {
		got := add(t, head+tail)
		if got != head+entry+tail {
			t.Errorf("%q became %q", head+tail, got)
		}
	}
}

func TestANameThatLooksLikeAListMarkerGetsALink(t *testing.T) {
	style := memfile.StyleOf(storetest.Files{"MEMORY.md": "A → a.md", "a.md": ""}.Read(t))
	got, want := style.Line(memfile.Entry{Name: "42)", Path: "memory/b.md"}), "[42)](b.md)"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func add(t *testing.T, memory string) string {
	t.Helper()
	store := storetest.Files{"MEMORY.md": memory, "a.md": "", "feedback_b.md": ""}.Read(t)
	entry := memfile.Entry{Name: "Tests", Description: "run first", Path: "memory/feedback_b.md", Type: "feedback"}
	addition, err := memfile.NewIndex(store).Propose(entry)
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
		{words: []string{"use", "redis"}, want: "project_use-redis-2.md"},
		{words: []string{"use", "redis"}, want: "project_use-redis-3.md"},
		{words: []string{"a", "b", "c", "d", "e", "f"}, want: "project_a-b-c-d-e.md"},
		{words: []string{"a", "b", "c", "d", "e", "g"}, want: "project_a-b-c-d-e-g.md"},
		{words: []string{"Café", "1.2", "缓存"}, want: "project_cafe-1-2-缓存.md"},
		{words: nil, want: "project_note-2.md"},
	} {
		got := namer.Name("project", test.words)
		if got != test.want {
			t.Errorf("%v is named %s, want %s", test.words, got, test.want)
		}
	}
}

func TestANewFileHasTheLineEndingsOfTheIndex(t *testing.T) {
	for memory, want := range map[string]string{
		"# Memory\n":   "a\nb\n",
		"# Memory\r\n": "a\r\nb\r\n",
		"":             "a\nb\n",
	} {
		got := memfile.NewFile(storetest.Files{"MEMORY.md": memory}.Read(t), "memory/new.md", "a\nb\n")
		if got != (parse.Edit{Path: "memory/new.md", Text: want}) {
			t.Errorf("beside %q the file is %+v, want %q", memory, got, want)
		}
	}
}
