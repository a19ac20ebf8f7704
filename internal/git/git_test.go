package git

import (
	"bufio"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/claude-memories/claude-memories/internal/gitlog"
	"github.com/claude-memories/claude-memories/internal/gittest"
)

func open(t *testing.T, source *gittest.Repository) *Repository {
	t.Helper()
	repository, err := Open(source.Dir, Caller{Dir: source.Dir, Environ: source.Environ, InRepository: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repository.Close)
	return repository
}

func stagedFiles(t *testing.T, repository *Repository) fs.FS {
	t.Helper()
	index, err := repository.Index()
	if err != nil {
		t.Fatal(err)
	}
	files, err := index.FS()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func skipOnWindows(t *testing.T, reason string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip(reason)
	}
}

func TestCommitsKeepOddNamesAsText(t *testing.T) {
	skipOnWindows(t, "these names cannot exist there")
	const odd, moved = "-a \"b\"\n:*.go", "支付/-- x.go"
	source := gittest.New(t)
	source.Commit("Start", gittest.Files{odd: "func warmPool() {}\n", "gone.go": "-- func drainPool() {}\n", "e": ""})
	source.Move(odd, moved)
	source.Move("e", "f")
	source.Git("rm", "--quiet", "gone.go")
	source.Commit(":100644 Tidy", nil)

	repository := open(t, source)
	commits, err := repository.Commits("")
	if err != nil || len(commits) != 1 {
		t.Fatal(commits, err)
	}
	want := []gitlog.Change{{From: "e"}, {To: "f"}, {From: "gone.go"}, {From: odd, To: moved, Similarity: 100}}
	if diff := cmp.Diff(want, commits[0].Changes, cmpopts.IgnoreTypes(gitlog.ObjectID(""))); diff != "" {
		t.Error(diff)
	}
	if got := commits[0].Date.Format(time.DateOnly) + commits[0].Subject; got != "2024-03-02:100644 Tidy" {
		t.Errorf("the date and the subject are %q", got)
	}

	var lines []gitlog.Line
	err = repository.EachRemovedLine(commits, func(line gitlog.Line) { lines = append(lines, line) })
	wantLines := []gitlog.Line{{Path: "gone.go", Text: "-- func drainPool() {}"}}
	if diff := cmp.Diff(wantLines, lines); diff != "" || err != nil {
		t.Error(diff, err)
	}
	var found []string
	err = repository.FindWords([]string{"warmPool", "Pool"}, []string{moved}, func(file, word string) {
		found = append(found, file, word)
	})
	if !slices.Equal(found, []string{moved, "warmPool"}) || err != nil {
		t.Errorf("found %q: %v", found, err)
	}
}

func TestResolveTakesNoOption(t *testing.T) {
	source := gittest.New(t)
	source.Commit("Start", gittest.Files{"a": "a"})
	repository := open(t, source)
	for _, revision := range []string{"", "--all", "--output=x", "^main", "main..main", "nothing", "HEAD:a", "HEAD~5"} {
		if id, err := repository.Resolve(revision); !errors.Is(err, ErrUnknownRevision) {
			t.Errorf("%q gave %q, %v", revision, id, err)
		}
	}
	if id, err := repository.Resolve("main"); string(id) != source.Git("rev-parse", "HEAD") {
		t.Errorf("main gave %q, %v", id, err)
	}
}

func TestIgnoredTakesPathsAsText(t *testing.T) {
	source := gittest.New(t)
	source.Write(gittest.Files{".gitignore": "build/\n*.log\n"})
	got, err := open(t, source).Ignored([]string{"build/a", ":(top)a.log", "-x/a.go", "*"})
	if diff := cmp.Diff(map[string]bool{"build/a": true, ":(top)a.log": true}, got); diff != "" {
		t.Error(diff, err)
	}
}

func TestTheIndexIsAFileSystemOfWhatWillBeCommitted(t *testing.T) {
	source := gittest.New(t)
	source.Write(gittest.Files{"a/b.md": "staged", "a.md": "", "a-z/c/d.md": "d", "a0": "x"})
	source.Git("add", "--all")
	source.Write(gittest.Files{"a/b.md": "edited later", "a/intended.md": "x", "a/untracked.md": "x"})
	source.Git("add", "--intent-to-add", "a/intended.md")

	files := stagedFiles(t, open(t, source))
	if err := fstest.TestFS(files, "a/b.md", "a.md", "a-z/c/d.md", "a0"); err != nil {
		t.Error(err)
	}
	content, err := fs.ReadFile(files, "a/b.md")
	listed, _ := fs.Glob(files, "a/*")
	if string(content) != "staged" || !slices.Equal(listed, []string{"a/b.md"}) {
		t.Errorf("a/ has %q, and b.md says %q: %v", listed, content, err)
	}
}

func TestTheIndexShowsALinkAsALink(t *testing.T) {
	source := gittest.New(t)
	source.Write(gittest.Files{"target": "../outside"})
	source.Git("update-index", "--add", "--cacheinfo", "120000,"+source.Git("hash-object", "-w", "target")+",link")
	if target, err := fs.ReadLink(stagedFiles(t, open(t, source)), "link"); target != "../outside" {
		t.Errorf("got %q, %v", target, err)
	}
}

// Plain "git status", "git log -p" and "git blame" would each run one of these programs.
func TestNoProgramFromTheConfigurationRuns(t *testing.T) {
	skipOnWindows(t, "it needs a shell script")
	source := gittest.New(t)
	source.Commit("Start", gittest.Files{".gitattributes": "* diff=x filter=x\n", "a.go": "func warmPool() {}\n"})
	source.Commit("Edit", gittest.Files{"a.go": "func coolPool() {}\n"})
	source.Write(gittest.Files{"a.go": "func hotPool() {}\n"})
	source.Git("add", "a.go")
	program := filepath.Join(t.TempDir(), "program")
	if err := os.WriteFile(program, []byte("#!/bin/sh\ntouch \"$0.ran\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{
		"core.fsmonitor", "core.pager", "diff.external", "diff.x.command", "diff.x.textconv", "filter.x.clean",
	} {
		source.Git("config", key, program)
	}

	repository := open(t, source)
	staged, stagedErr := repository.Staged()
	commits, commitsErr := repository.Commits("")
	removed := 0
	linesErr := repository.EachRemovedLine(append(commits, staged), func(gitlog.Line) { removed++ })
	_, readErr := fs.ReadFile(stagedFiles(t, repository), "a.go")
	_, ignoredErr := repository.Ignored([]string{"b.go"})
	searchErr := repository.FindWords([]string{"hotPool"}, nil, func(_, _ string) {})
	if err := errors.Join(stagedErr, commitsErr, linesErr, readErr, ignoredErr, searchErr); err != nil || removed != 2 {
		t.Errorf("%d lines were removed: %v", removed, err)
	}
	if _, err := os.Stat(program + ".ran"); err == nil {
		t.Fatal("a program ran")
	}
	source.Git("status")
	if _, err := os.Stat(program + ".ran"); err != nil {
		t.Error("git status ran no program either, so this test proves nothing")
	}
}

func TestAPartialCloneFetchesNothing(t *testing.T) {
	source := gittest.New(t)
	source.Commit("Start", gittest.Files{"a.md": "first"})
	old := gitlog.ObjectID(source.Git("rev-parse", "HEAD:a.md"))
	source.Commit("Edit", gittest.Files{"a.md": "second"})
	clone := source.Clone("--filter=blob:none")

	repository := open(t, clone)
	if content, err := repository.Content(old); err == nil || !repository.IsPartial() {
		t.Errorf("it read %q", content)
	}
	current := gitlog.ObjectID(source.Git("rev-parse", "HEAD:a.md"))
	if content, err := repository.Content(current); string(content) != "second" {
		t.Errorf("after a failure it read %q: %v", content, err)
	}
}

func TestGitsLocationsApplyOnlyToTheCallersRepository(t *testing.T) {
	caller := Caller{Dir: "shop", Environ: []string{"GIT_INDEX_FILE=next.lock"}}
	want := "GIT_INDEX_FILE=" + filepath.Join("shop", "next.lock")
	for _, caller.InRepository = range []bool{true, false} {
		if environ := caller.environForGit(); slices.Contains(environ, want) != caller.InRepository {
			t.Errorf("InRepository is %v, and the environment %q", caller.InRepository, environ)
		}
	}
}

func reader(text string) *bufio.Reader {
	return bufio.NewReaderSize(strings.NewReader(text), 64)
}

func FuzzReadCommits(f *testing.F) {
	f.Add("ab 2024-03-02T23:30:00-05:00 Move\x00\n:100644 100644 12 34 R093\x00a\x00b\x00:100644 0 12 00 D\x00c\x00")
	f.Fuzz(func(t *testing.T, output string) {
		commits, _ := readCommits(reader(output), nil)
		for _, commit := range commits {
			for _, change := range commit.Changes {
				if !strings.Contains(output, change.From+"\x00") || !strings.Contains(output, change.To+"\x00") {
					t.Errorf("%+v is not in the output", change)
				}
			}
		}
	})
}

func FuzzReadPatch(f *testing.F) {
	f.Add("ab\ndiff --git a/x b/x\n--- \"a/\\303\\251\"\n+++ b/x\n@@ -1 +1 @@\n--- old\n+new\n")
	f.Fuzz(func(t *testing.T, output string) {
		patch := patchReader{visit: func(line gitlog.Line) {
			if !strings.Contains(output, "\n-"+line.Text) {
				t.Errorf("%q is no removed line", line.Text)
			}
		}}
		if err := patch.read(reader(output)); err != nil {
			t.Error(err)
		}
	})
}

func FuzzReadListings(f *testing.F) {
	f.Add("100644 ab 0\ta.md\x00")
	f.Add("a.go\x00warmPool\n")
	f.Fuzz(func(t *testing.T, output string) {
		entries, _ := parseIndex(output)
		for _, entry := range entries {
			if !strings.Contains(output, "\t"+entry.path+"\x00") {
				t.Errorf("%q is no entry", entry.path)
			}
		}
		_ = readMatches(reader(output), func(file, word string) {
			if !strings.Contains(output, file+"\x00"+word+"\n") {
				t.Errorf("%q in %q is no match", word, file)
			}
		})
	})
}
