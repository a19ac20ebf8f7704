package gitlog_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/claude-memories/claude-memories/internal/gitlog"
)

func renamed(from, to string, similarity int) gitlog.Change {
	return gitlog.Change{From: from, To: to, Before: "old", After: "new", Similarity: similarity}
}

func deleted(file string) gitlog.Change {
	return gitlog.Change{From: file, Before: "old"}
}

func edited(file string, before, after gitlog.ObjectID) gitlog.Change {
	return gitlog.Change{From: file, To: file, Before: before, After: after}
}

// logOf takes the changes of each commit, from the oldest.
func logOf(changes [][]gitlog.Change) *gitlog.Log {
	var commits []gitlog.Commit
	for _, ofCommit := range slices.Backward(changes) {
		commits = append(commits, gitlog.Commit{Changes: ofCommit})
	}
	return gitlog.NewLog(commits)
}

func TestFate(t *testing.T) {
	const emptyFile = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
	for name, test := range map[string]struct {
		commits [][]gitlog.Change
		files   []string
		gone    string
		want    gitlog.Fate
	}{
		"a deleted file": {
			commits: [][]gitlog.Change{{deleted("a/x")}, {}},
			gone:    "a/x",
			want:    gitlog.Fate{Age: 1},
		},
		"a chain of renames": {
			commits: [][]gitlog.Change{{renamed("a/x", "b/x", 100)}, {renamed("b/x", "c/x", 90)}},
			files:   []string{"c/x"},
			gone:    "a/x",
			want:    gitlog.Fate{Age: 1, MovedTo: "c/x", Certain: true},
		},
		"a chain with one loose step": {
			commits: [][]gitlog.Change{{renamed("a/x", "b/x", 89)}, {renamed("b/x", "c/x", 100)}},
			files:   []string{"c/x"},
			gone:    "a/x",
			want:    gitlog.Fate{Age: 1, MovedTo: "c/x"},
		},
		"another file took the new name": {
			commits: [][]gitlog.Change{{renamed("a/x", "b/x", 100)}, {deleted("b/x")}, {{To: "b/x", After: "other"}}},
			files:   []string{"b/x"},
			gone:    "a/x",
			want:    gitlog.Fate{Age: 2},
		},
		"a deletion that was reverted": {
			commits: [][]gitlog.Change{{renamed("a/x", "b/x", 100)}, {deleted("b/x")}, {{To: "b/x", After: "old"}}},
			files:   []string{"b/x"},
			gone:    "a/x",
			want:    gitlog.Fate{Age: 2, MovedTo: "b/x", Certain: true},
		},
		"there and back and away": {
			commits: [][]gitlog.Change{{renamed("a/x", "b/x", 100)}, {renamed("b/x", "a/x", 100)}, {deleted("a/x")}},
			gone:    "a/x",
			want:    gitlog.Fate{},
		},
		"a folder that moved whole": {
			commits: [][]gitlog.Change{
				{deleted("a/early")},
				{renamed("a/x", "b/x", 100), renamed("a/s/y", "b/s/y", 95), {From: "a/.keep", Before: emptyFile}},
			},
			files: []string{"b/x", "b/s/y"},
			gone:  "a",
			want:  gitlog.Fate{MovedTo: "b", Certain: true},
		},
		"a folder that mostly moved": {
			commits: [][]gitlog.Change{{renamed("a/x", "b/x", 100), renamed("a/y", "b/y", 100), deleted("a/z")}},
			files:   []string{"b/x", "b/y"},
			gone:    "a",
			want:    gitlog.Fate{MovedTo: "b"},
		},
		"a folder that was scattered": {
			commits: [][]gitlog.Change{{renamed("a/x", "b/x", 100)}, {renamed("a/y", "c/y", 100)}},
			files:   []string{"b/x", "c/y"},
			gone:    "a",
			want:    gitlog.Fate{},
		},
	} {
		exists := func(file string) bool { return slices.Contains(test.files, file) }
		got, found := logOf(test.commits).Fate(test.gone, exists)
		if diff := cmp.Diff(test.want, got, cmpopts.IgnoreFields(got, "LastFile")); diff != "" || !found {
			t.Errorf("%s (found: %v):\n%s", name, found, diff)
		}
	}
}

func TestAPathThatWasNeverRemovedHasNoFate(t *testing.T) {
	log := logOf([][]gitlog.Change{{edited("a/x", "1", "2")}})
	if fate, found := log.Fate("a/x", func(string) bool { return false }); found {
		t.Errorf("got %+v", fate)
	}
}

func TestVersionsBeforeFollowsARename(t *testing.T) {
	log := logOf([][]gitlog.Change{
		{edited("old.md", "v0", "v1")},
		{edited("old.md", "v1", "v2")},
		{{From: "old.md", To: "new.md", Before: "v2", After: "v3"}},
		{{To: "added.md", After: "a1"}},
	})
	for _, test := range []struct {
		file  string
		age   gitlog.Age
		limit int
		want  []gitlog.ObjectID
	}{
		{file: "new.md", age: 0, limit: 2, want: []gitlog.ObjectID{"v3", "v2"}},
		{file: "new.md", age: 2, limit: 9, want: []gitlog.ObjectID{"v1", "v0"}},
		{file: "added.md", age: 0, limit: 9},
		{file: "untouched.md", age: 3, limit: 9, want: []gitlog.ObjectID{"current"}},
	} {
		if got := log.VersionsBefore(test.file, "current", test.age, test.limit); !slices.Equal(got, test.want) {
			t.Errorf("%s before age %d: got %q, want %q", test.file, test.age, got, test.want)
		}
	}
}
