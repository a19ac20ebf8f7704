package parse_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

var maskedToken = "ghp_" + strings.Repeat("*", 36)

func replaceOld(store *parse.Store, text string) (parse.Edit, error) {
	start := strings.Index(store.Memory.Text, "old")
	return store.Memory.Replace(parse.Span{Start: start, End: start + len("old")}, text)
}

func TestReplaceKeepsHowAFileWasSaved(t *testing.T) {
	tests := map[string]string{
		"é\nold\nz":                    "é\nnew\nlines\nz",
		textfile.BOM + "é\r\nold\r\nz": textfile.BOM + "é\r\nnew\r\nlines\r\nz",
		"é\rold\rz":                    "é\rnew\rlines\rz",
	}
	for raw, want := range tests {
		store := storetest.Files{"MEMORY.md": raw}.Read(t)
		edit, err := replaceOld(store, "new\nlines")
		if err != nil {
			t.Fatalf("%q: %v", raw, err)
		}
		if got := storetest.Original(storetest.Patched(t, store, []parse.Edit{edit}), "MEMORY.md"); got != want {
			t.Errorf("%q became %q, want %q", raw, got, want)
		}
	}
}

func TestOnlyUTF8CanBeEdited(t *testing.T) {
	for _, raw := range []string{"\xe9\nold\nz", "\xff\xfeo\x00l\x00d\x00"} {
		if _, err := replaceOld(storetest.Files{"MEMORY.md": raw}.Read(t), "new"); err == nil {
			t.Errorf("%q was edited", raw)
		}
	}
}

func TestSecretsAreMaskedAndNotEditable(t *testing.T) {
	var utf16 strings.Builder
	utf16.WriteString("\xff\xfe")
	for _, r := range "key " + storetest.Token {
		utf16.WriteString(string(r) + "\x00")
	}
	for _, raw := range []string{"key " + storetest.Token, utf16.String()} {
		store := storetest.Files{"MEMORY.md": raw}.Read(t)
		original := storetest.Original(store, "MEMORY.md")
		if store.Memory.Text != "key "+maskedToken || original != store.Memory.Text {
			t.Errorf("the text is %q, and the original %q", store.Memory.Text, original)
		}
		if _, err := store.Memory.Replace(store.Memory.Line(0), ""); err == nil {
			t.Error("the secret was edited")
		}
	}
}

func TestEditsKeepASecretWithoutShowingIt(t *testing.T) {
	store := storetest.Files{"MEMORY.md": "old\nkey " + storetest.Token + "\n"}.Read(t)
	edit, err := replaceOld(store, "newer")
	if err != nil {
		t.Fatal(err)
	}
	edits := store.EditsTo(storetest.Patched(t, store, []parse.Edit{edit}))
	if len(edits) != 1 || edits[0].Text != "newer\nkey " {
		t.Errorf("the edits are %+v", edits)
	}
	contents, err := store.Contents(edits)
	if err != nil || contents[storetest.Memory] != "newer\nkey "+storetest.Token+"\n" {
		t.Errorf("the new content is %q, %v", contents, err)
	}
}

func TestAFileThatAPatchShowsWholeIsNotEditableWithASecret(t *testing.T) {
	text := "old" + strings.Repeat("\r", 10) + "key " + storetest.Token + "\r"
	if _, err := replaceOld(storetest.Files{"MEMORY.md": text}.Read(t), "new"); err == nil {
		t.Error("the edit is offered, although its patch would be withheld")
	}
}

func TestOverlappingEditsAreRefused(t *testing.T) {
	store := storetest.Files{"MEMORY.md": "abcdef"}.Read(t)
	edits := []parse.Edit{{Path: storetest.Memory, End: 3}, {Path: storetest.Memory, Start: 2, End: 4}}
	if _, err := store.Patched(edits); err == nil {
		t.Error("they were applied")
	}
}

// watchedFS records every path that is opened, listed or measured.
type watchedFS struct {
	files   fstest.MapFS
	touched *[]string
}

func (w watchedFS) Open(name string) (fs.File, error) {
	*w.touched = append(*w.touched, name)
	return w.files.Open(name)
}

func TestLaterStagesNeedNoDisk(t *testing.T) {
	files := storetest.Files{"MEMORY.md": "[A](a.md) [G](gone.md)", "a.md": "", "binary.md": "\x00", "sub/b.md": ""}
	var touched []string
	store, err := parse.Read(watchedFS{files: files.FS(), touched: &touched}, storetest.Memory, parse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	touched = nil

	patched := storetest.Patched(t, store, []parse.Edit{{Path: "memory/gone.md", Text: "Back."}})
	if got := storetest.Reachable(patched); !slices.Equal(got, []string{"a.md", "gone.md"}) {
		t.Errorf("the patched store reaches %q", got)
	}
	if got := store.FileNames("memory"); !slices.Equal(got, []string{"MEMORY.md", "a.md", "binary.md", "sub"}) {
		t.Errorf("the folder has %q", got)
	}
	if _, exists := store.Original("memory/gone.md"); exists || len(patched.Unreadable) != 1 || touched != nil {
		t.Errorf("exists: %v, unreadable: %v, touched: %q", exists, patched.Unreadable, touched)
	}
}

func TestStoresShareTheFoldersAboveThem(t *testing.T) {
	var touched []string
	project := watchedFS{files: storetest.Files{"a/MEMORY.md": "", "b/MEMORY.md": ""}.FS(), touched: &touched}
	options := parse.Options{Folders: &parse.FolderCache{}}
	for _, index := range []string{"memory/a/MEMORY.md", "memory/b/MEMORY.md"} {
		touched = nil
		if _, err := parse.Read(project, index, options); err != nil {
			t.Fatal(err)
		}
	}
	if slices.Contains(touched, "memory") || !slices.Contains(touched, "memory/b") {
		t.Errorf("the second store touched %q", touched)
	}
}
