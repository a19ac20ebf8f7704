// Package gittest makes Git repositories for tests.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Files maps a path from the repository's root to its content.
type Files map[string]string

// A Repository is a work tree in a temporary folder. No configuration of the user or the machine applies to it.
type Repository struct {
	// Dir has no symbolic link in it.
	Dir string
	// Environ gives every commit the same author and date, and so the same ID on every run.
	Environ []string

	tb testing.TB
}

// New returns a repository with no commit, on the branch main. It skips the test if Git is not installed.
func New(tb testing.TB) *Repository {
	tb.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		tb.Skip("it needs git")
	}
	r := &Repository{Dir: realTempDir(tb), tb: tb}
	const date = "2024-03-02T23:30:00-05:00"
	home := realTempDir(tb)
	r.Environ = []string{
		"PATH=" + os.Getenv("PATH"), "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"),
		"HOME=" + home, "USERPROFILE=" + home, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_AUTHOR_DATE=" + date,
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com", "GIT_COMMITTER_DATE=" + date,
	}
	r.Git("init", "--quiet")
	r.Git("symbolic-ref", "HEAD", "refs/heads/main")
	return r
}

func realTempDir(tb testing.TB) string {
	tb.Helper()
	dir, err := filepath.EvalSymlinks(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	return dir
}

// Git runs a command that has to succeed, and returns its output without the last line feed.
func (r *Repository) Git(args ...string) string {
	r.tb.Helper()
	var stderr strings.Builder
	command := exec.Command("git", args...)
	command.Dir, command.Env, command.Stderr = r.Dir, r.Environ, &stderr
	output, err := command.Output()
	if err != nil {
		r.tb.Fatalf("git %q: %v\n%s", args, err, &stderr)
	}
	return strings.TrimSuffix(string(output), "\n")
}

// Write puts files in the work tree.
func (r *Repository) Write(files Files) {
	r.tb.Helper()
	for name, content := range files {
		path := filepath.Join(r.Dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			r.tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			r.tb.Fatal(err)
		}
	}
}

// Move renames a file or a folder in the work tree and in the index.
func (r *Repository) Move(from, to string) {
	r.tb.Helper()
	if err := os.MkdirAll(filepath.Dir(filepath.Join(r.Dir, filepath.FromSlash(to))), 0o700); err != nil {
		r.tb.Fatal(err)
	}
	r.Git("mv", "--", from, to)
}

// Commit writes files, and commits them with every other change.
func (r *Repository) Commit(subject string, files Files) {
	r.tb.Helper()
	r.Write(files)
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message", subject)
}

// Clone returns a clone that was made with options, such as "--depth=1".
func (r *Repository) Clone(options ...string) *Repository {
	r.tb.Helper()
	r.Git("config", "uploadpack.allowFilter", "true")
	clone := &Repository{Dir: realTempDir(r.tb), Environ: r.Environ, tb: r.tb}
	clone.Git(append([]string{"clone", "--quiet", "--no-local", r.Dir, "."}, options...)...)
	return clone
}

// Worktree returns a linked work tree, on a new branch.
func (r *Repository) Worktree(branch string) *Repository {
	r.tb.Helper()
	linked := &Repository{Dir: realTempDir(r.tb), Environ: r.Environ, tb: r.tb}
	r.Git("worktree", "add", "--quiet", "-b", branch, linked.Dir)
	return linked
}
