package parse_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

func topicsOf(store *parse.Store) string {
	var topics []string
	for _, topic := range store.Topics {
		topics = append(topics, map[bool]string{false: "orphan "}[topic.Reachable]+topic.Path)
	}
	return strings.Join(topics, ", ")
}

func TestWhatBelongsToAStore(t *testing.T) {
	for name, test := range map[string]struct {
		files storetest.Files
		want  string
	}{
		"chains come after direct references, and orphans last": {
			storetest.Files{"MEMORY.md": "[H](hub.md) [Z](z.md)", "hub.md": "[[leaf]] [G](../docs/g.md)", "sub/leaf.md": "[H](../hub.md)", "z.md": "", "a.md": "[B](b.md)", "b.md": "", "../docs/g.md": ""},
			"memory/hub.md, memory/z.md, memory/sub/leaf.md, orphan memory/a.md, orphan memory/b.md",
		},
		"set aside unless referred to": {
			storetest.Files{
				"MEMORY.md": "[Old](archive/kept.md)", "archive/kept.md": "", "archive/old.md": "", "README.md": "", "CLAUDE.md": "", "_template.md": "",
				"logs/a.md": "", "sessions/a.md": "", "templates/a.md": "", "_drafts/a.md": "", ".trash/a.md": "", "agent/MEMORY.md": "", "agent/a.md": "", "a.txt": "",
			},
			"memory/archive/kept.md",
		},
		"MEMORY.md in the root, with a folder": {
			storetest.Files{"../MEMORY.md": "A → `memory/a.md`\nsee docs/g.md", "a.md": "", "b.md": "", "../docs/g.md": ""},
			"memory/a.md, orphan memory/b.md",
		},
		"MEMORY.md in the root, without a folder": {
			storetest.Files{"../MEMORY.md": "see docs/g.md, README.md and [[notes]]", "../docs/g.md": "", "../docs/other.md": "", "../README.md": "", "../notes.md": ""},
			"docs/g.md, notes.md",
		},
	} {
		if got := topicsOf(test.files.Read(t)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestARootWithoutGitKeepsItsDocsOut(t *testing.T) {
	project := storetest.Files{"../shop/MEMORY.md": "", "../shop/CHANGELOG.md": "", "../shop/docs/guide.md": "", "../shop/memory/a.md": ""}.FS()
	store, err := parse.Read(project, "shop/MEMORY.md", parse.Options{})
	if err != nil || topicsOf(store) != "orphan shop/memory/a.md" {
		t.Errorf("got %s, %v", topicsOf(store), err)
	}
}

func TestAFileOfTheCheckoutIsNotMissing(t *testing.T) {
	project := storetest.Files{"MEMORY.md": "[P](docs/plan.md) [G](docs/gone.md)"}.FS()
	store, err := parse.Read(project, storetest.Memory, parse.Options{Checkout: fstest.MapFS{"docs/plan.md": {}}})
	if err != nil || store.Memory.References[0].Status != parse.Outside || store.Memory.References[1].Status != parse.Missing {
		t.Errorf("got %+v, %v", store.Memory.References, err)
	}
}

func TestABadTopicCostsOnlyItself(t *testing.T) {
	project := storetest.Files{
		"MEMORY.md": "[G](good.md) [F](folder.md) [L](alias.md) [V](via/x.md)", "good.md": "", "binary.md": "\x00\x01\x02",
		"folder.md/inside.txt": "", "huge.md": strings.Repeat("x", 16<<20+1),
	}.FS()
	project["memory/pipe.md"] = &fstest.MapFile{Mode: fs.ModeNamedPipe}
	for name, target := range map[string]string{"alias.md": "good.md", "out.md": "../../private.md", "via": "/etc", "loop.md": "loop.md", "dead.md": "gone.md"} {
		project["memory/"+name] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
	}
	store, err := parse.Read(project, storetest.Memory, parse.Options{Root: "/srv/shop"})
	if err != nil {
		t.Fatal(err)
	}
	const out = "is a symbolic link out of the project, so it was not followed"
	want := []parse.Unreadable{
		{Path: "memory/binary.md", Reason: "is binary, not text"},
		{Path: "memory/dead.md", Reason: "is a symbolic link to nothing"},
		{Path: "memory/folder.md", Reason: "is not a regular file"},
		{Path: "memory/huge.md", Reason: "is larger than the limit of 16 MiB"},
		{Path: "memory/loop.md", Reason: "is a symbolic link that leads round in a circle"},
		{Path: "memory/out.md", Reason: out},
		{Path: "memory/pipe.md", Reason: "is not a regular file"},
		{Path: "memory/via/x.md", Reason: out},
	}
	if diff := cmp.Diff(want, store.Unreadable); diff != "" || topicsOf(store) != "memory/good.md" {
		t.Errorf("topics: %s\n%s", topicsOf(store), diff)
	}
}

// unopenable proves that a store is refused by its sizes alone.
type unopenable struct{ fstest.MapFS }

func (u unopenable) Open(name string) (fs.File, error) {
	if name != storetest.Memory {
		panic("opened " + name)
	}
	return u.MapFS.Open(name)
}

func TestAStorePastALimitIsRefusedUnread(t *testing.T) {
	many := func(count int, data []byte) fs.FS {
		project := storetest.Files{"MEMORY.md": ""}.FS()
		for i := range count {
			project[fmt.Sprintf("memory/%d.md", i)] = &fstest.MapFile{Data: data}
		}
		return unopenable{project}
	}
	for want, project := range map[string]fs.FS{
		"limit of 4 MiB":        storetest.Files{"MEMORY.md": strings.Repeat("x", 4<<20+1)}.FS(),
		"git-crypt":             storetest.Files{"MEMORY.md": "\x00GITCRYPT\x00"}.FS(),
		"limit of 100000 files": many(100_001, nil),
		"limit of 1 GiB":        many(65, make([]byte, 16<<20)),
	} {
		if _, err := parse.Read(project, storetest.Memory, parse.Options{}); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "MEMORY.md") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// A reader that is quadratic in any of these would not finish.
func TestPathologicalTextIsRead(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads many megabytes")
	}
	var aliases strings.Builder
	for i := range 60 {
		fmt.Fprintf(&aliases, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	texts := []string{"---\na0: &a0 [x, x]\n" + aliases.String() + "keywords: *a60\n---\n", "---\nkeywords: " + strings.Repeat("[", 50_000) + "\n---\n"}
	for _, unit := range []string{" ", "[", "[a](", "[[", "> ", "- ", "`a ", "<!--", "a.md ", "[x](good.md)", "[x](gone.md)\n", "→ ", "*a", "|", "[a]: b\n[a]"} {
		texts = append(texts, strings.Repeat(unit, 1<<20/len(unit)))
	}
	for _, text := range texts {
		store := storetest.Files{"MEMORY.md": "[G](good.md)\n\n" + text, "good.md": text}.Read(t)
		if got := topicsOf(store); got != "memory/good.md" {
			t.Errorf("with %.12q, the topics are %s", text, got)
		}
	}
}

func TestLoad(t *testing.T) {
	limit := parse.Limit{Lines: 3, Chars: 20}
	for text, want := range map[string]struct {
		lines, chars int
		lost         string
	}{
		"a\nb\nc\n":                               {3, 5, ""},
		"a\nb\nc\nd\ne\n":                         {5, 9, "d\ne"},
		"\n\n---\nname: x\n---\n\na\nb\nc\n\n\n":  {3, 5, ""},
		"a\n<!--\nlong\n\n-->\nb\nc\n":            {3, 5, ""},
		"a <!-- inline -->\n":                     {1, 17, ""},
		strings.Repeat("字", 20) + "\n":            {1, 20, ""},
		"ab\n" + strings.Repeat("🚀", 9) + "\nc\n": {3, 23, strings.Repeat("🚀", 9) + "\nc"},
	} {
		store := storetest.Files{"MEMORY.md": text}.Read(t)
		if got := store.Measure(limit); got.Lines != want.lines || got.Chars != want.chars || store.Memory.At(got.Lost) != want.lost {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}
