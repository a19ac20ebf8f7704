package atomicfile

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestWriteKeepsPermissionsAndLeavesNothingElse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "index.json")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Write(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	info, _ := os.Stat(path)
	lostItsMode := runtime.GOOS != "windows" && info.Mode().Perm() != 0o600
	if content(t, path) != "new" || len(entries) != 1 || lostItsMode {
		t.Errorf("left %v, with mode %v", entries, info.Mode())
	}
}

func TestAFailedWriteLeavesNoDraft(t *testing.T) {
	folder := t.TempDir()
	if err := os.MkdirAll(filepath.Join(folder, "taken", "inside"), 0o700); err != nil {
		t.Fatal(err)
	}
	err := Write(filepath.Join(folder, "taken"), []byte("new"))
	if entries, _ := os.ReadDir(folder); err == nil || len(entries) != 1 {
		t.Errorf("got %v, and left %v", err, entries)
	}
}

func TestThePortableWayWritesTheSame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "draft")
	if err := writeNamed(path, []byte("new")); err != nil || content(t, path) != "new" {
		t.Errorf("got %v", err)
	}
}

func TestAppendStartsALineAfterATornOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "logs", "usage.jsonl")
	for _, lines := range []string{"one\ntorn", "two\n", "three\n"} {
		if err := Append(path, lines); err != nil {
			t.Fatal(err)
		}
	}
	if got := content(t, path); got != "one\ntorn\ntwo\nthree\n" {
		t.Errorf("got %q", got)
	}
}
