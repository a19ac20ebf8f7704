package filetree_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/claude-memories/claude-memories/internal/filetree"
)

// decomposed is "café.md" as a Mac stores it.
const decomposed = "cafe\u0301.md"

func project() fstest.MapFS {
	link := func(target string) *fstest.MapFile {
		return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
	}
	return fstest.MapFS{
		"notes/b.md":          {Data: []byte("on disk")},
		"notes/" + decomposed: {},
		".git/config":         {},
		"relative":            link("notes"),
		"absolute":            link("/srv/shop/notes/b.md"),
		"out":                 link("../private"),
		"git":                 link(".git/config"),
		"loop":                link("loop"),
		"dead":                link("gone"),
	}
}

func TestFind(t *testing.T) {
	tests := map[string]string{
		"relative/b.md": "notes/b.md",
		"absolute":      "notes/b.md",
		"notes/café.md": "notes/" + decomposed,
		"notes/B.md":    "does not exist",
		"notes/b.md/c":  "does not exist",
		"out":           "out of the project",
		"git":           "out of the project",
		"loop":          "in a circle",
		"dead":          "to nothing",
	}
	tree := filetree.New(project(), "/srv/shop")
	for file, want := range tests {
		found := tree.Find(file)
		got := found.RealPath
		if found.Err != nil {
			got = found.Err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("Find(%q) gives %q, want %q", file, got, want)
		}
	}
}

func TestAForkAddsFilesAndLeavesItsBaseAlone(t *testing.T) {
	base := filetree.New(project(), "")
	base.List("notes")
	fork := base.Fork(map[string]filetree.Content{"notes/b.md": {Text: "changed"}, "notes/a/new.md": {Text: "new"}})

	for file, want := range map[string]string{"notes/b.md": "changed", "notes/a/new.md": "new"} {
		got, err := fork.Read(fork.Find(file), 0, 100)
		if got != want || err != nil {
			t.Errorf("%s has %q, %v, want %q", file, got, err, want)
		}
	}
	if got := fork.List("notes").Names; !slices.Equal(got, []string{"a", "b.md", decomposed}) {
		t.Errorf("the fork lists %q", got)
	}
	if !base.Find("notes/a").IsMissing() {
		t.Error("the base has the fork's folder")
	}
}

func TestAFilePastTheLimitIsRefused(t *testing.T) {
	tree := filetree.New(project(), "")
	file := tree.Find("notes/b.md")
	if _, err := tree.Size(file, 3); err == nil {
		t.Error("Size accepts it")
	}
	if _, err := tree.Read(file, 1, 3); err == nil {
		t.Error("Read accepts a file that has grown")
	}
}

func TestAFileIsReadToItsEnd(t *testing.T) {
	const bufferSize = 32 << 10
	tests := []struct{ measured, actual int }{
		{measured: 0, actual: 0},
		{measured: 5, actual: 5},
		{measured: 5, actual: 9},
		{measured: bufferSize, actual: bufferSize + 1},
		{measured: 3 * bufferSize, actual: 3 * bufferSize},
	}
	for _, test := range tests {
		tree := filetree.New(fstest.MapFS{"a.md": {Data: make([]byte, test.actual)}}, "")
		content, err := tree.Read(tree.Find("a.md"), int64(test.measured), 1<<20)
		if len(content) != test.actual || err != nil {
			t.Errorf("%+v: read %d bytes, %v", test, len(content), err)
		}
	}
}
