package parse_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

// storeOfCopies returns a project with an empty index and count topics of the same content.
func storeOfCopies(count int, content string) fstest.MapFS {
	project, topic := storetest.Files{"MEMORY.md": ""}.FS(), &fstest.MapFile{Data: []byte(content)}
	for i := range count {
		project[fmt.Sprintf("memory/%d.md", i)] = topic
	}
	return project
}

// unopenable proves that a store is refused by its sizes alone.
type unopenable struct{ fstest.MapFS }

func (u unopenable) Open(name string) (fs.File, error) {
	if name != storetest.Memory {
		panic("opened " + name)
	}
	return u.MapFS.Open(name)
}

func TestAStorePastALimitIsRefused(t *testing.T) {
	withIndex := func(text string) fs.FS { return storetest.Files{"MEMORY.md": text}.FS() }
	tests := []struct {
		project  fs.FS
		maxBytes int64
		want     string
	}{
		{project: withIndex(strings.Repeat("x", 4<<20+1)), want: "limit of 4 MiB"},
		{project: withIndex("\x00GITCRYPT\x00"), want: "git-crypt"},
		{project: withIndex(strings.Repeat("[[a]]", 250_001)), want: "limit of 250000 links"},
		{project: unopenable{storeOfCopies(100_001, "")}, want: "limit of 100000 files"},
		{project: unopenable{storeOfCopies(65, strings.Repeat("x", 16<<20))}, want: "limit of 1 GiB"},
		{project: storeOfCopies(9, strings.Repeat("#\n", 240_000)), want: "limit of 2000000 links"},
		{project: storeOfCopies(3, strings.Repeat("[[a]]", 170_000)), want: "limit of 500000 links"},
		{project: unopenable{storeOfCopies(3000, "")}, maxBytes: 1 << 20, want: "limit of 2048 files"},
		{project: storeOfCopies(9, strings.Repeat("#\n", 2000)), maxBytes: 1 << 20, want: "limit of 16384 links"},
	}
	for _, test := range tests {
		_, err := parse.Read(test.project, storetest.Memory, parse.Options{MaxBytes: test.maxBytes})
		if err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), "MEMORY.md") {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestATopicWithTooManyLinksCostsOnlyItself(t *testing.T) {
	dense := strings.Repeat("[[a]]\n", 250_001)
	store := storetest.Files{"MEMORY.md": "[A](a.md)", "a.md": "", "dense.md": dense}.Read(t)
	const reason = "has more than the limit of 250000 links and headings"
	want := []parse.Unreadable{{Path: "memory/dense.md", Reason: reason}}
	if !slices.Equal(store.Unreadable, want) || topicsOf(store) != "memory/a.md" {
		t.Errorf("the topics are %s, and unreadable are %v", topicsOf(store), store.Unreadable)
	}
}

func TestABudgetLeavesOutTheLargestTopics(t *testing.T) {
	kibibytes := func(count int) string { return strings.Repeat("x", count<<10) }
	files := storetest.Files{
		"MEMORY.md": "[D](../doc.md)", "a.md": kibibytes(6), "b.md": kibibytes(1), "c.md": kibibytes(5),
		"../doc.md": kibibytes(5),
	}
	store := readWith(t, files, storetest.Memory, parse.Options{MaxBytes: 10 << 10})
	const reason = "was left out, to keep the store within 10 KiB"
	want := []parse.Unreadable{{Path: "doc.md", Reason: reason}, {Path: "memory/a.md", Reason: reason}}
	if !slices.Equal(store.Unreadable, want) || topicsOf(store) != "orphan memory/b.md, orphan memory/c.md" {
		t.Errorf("the topics are %s, and unreadable are %v", topicsOf(store), store.Unreadable)
	}
}

// pathologicalUnits are pieces of text which, repeated, make a careless reader take quadratic time.
var pathologicalUnits = []string{
	" ", "[", "[a](", "[[", "> ", "- ", "`a ", "<!--", "a.md ", "[x](good.md)", "[x](gone.md)\n", "→ ", "*a", "|",
	"[a]: b\n[a] [b] ", "```sh\n[[a]]\n", "see\n[[good]] ", `ghs\_a.`, "pass=a", "://a:",
}

func TestPathologicalTextIsRead(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads several megabytes")
	}
	var aliases strings.Builder
	for i := range 60 {
		fmt.Fprintf(&aliases, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	texts := []string{
		"---\na0: &a0 [x, x]\n" + aliases.String() + "keywords: *a60\n---\n",
		"---\nkeywords: " + strings.Repeat("[", 50_000) + "\n---\n",
	}
	for _, unit := range pathologicalUnits {
		texts = append(texts, strings.Repeat(unit, 400<<10/len(unit)))
	}
	for _, text := range texts {
		store := storetest.Files{"MEMORY.md": "[G](good.md)\n\n" + text, "good.md": text}.Read(t)
		if got := topicsOf(store); got != "memory/good.md" {
			t.Errorf("with %.12q, the topics are %s", text, got)
		}
	}
}
