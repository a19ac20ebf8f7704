// Package git asks the git program about a repository, and returns the answers as values.
//
// Start with [Open]. The repository may be a stranger's, so this package runs only Git's plumbing commands, which
// leave the work tree alone and start no pager, diff driver or filter. It turns off the file monitor and every
// transport, so that a partial clone cannot fetch. No shell is involved, and no path or revision is read as an option.
package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/claude-memories/claude-memories/internal/gitlog"
)

// The reasons why a repository, or a revision in it, cannot be used.
var (
	ErrNotInstalled    = errors.New("git is not installed, or is not on the PATH")
	ErrUnknownRevision = errors.New("is no commit that Git knows")
	ErrNoMergeBase     = errors.New("has no commit in common with HEAD")
)

// Repository is one work tree of a Git repository. Call [Repository.Close] when you have done with it.
type Repository struct {
	// Root is the work tree's absolute path.
	Root string
	// Shallow is true if the clone lacks its older commits.
	Shallow bool

	// head is empty before the first commit.
	head    gitlog.ObjectID
	environ []string
	// contents and sizes each keep a process that answers one question after another.
	contents, sizes objectReader
	lacksObjects    atomic.Bool
}

// Caller is the process on whose behalf Git runs.
type Caller struct {
	// Dir is the working directory, and Environ the environment, in the form "NAME=value".
	Dir     string
	Environ []string
	// InRepository is true if Dir is in the repository that is being opened. Only then do GIT_INDEX_FILE and
	// the like apply. Git sets them for a hook, and "git commit --all" stages its files in another index than usual.
	InRepository bool
}

// Open returns the repository whose work tree holds folder, which is an absolute path.
func Open(folder string, caller Caller) (*Repository, error) {
	r := &Repository{Root: folder, environ: caller.environForGit()}
	r.contents = objectReader{repository: r, mode: "--batch"}
	r.sizes = objectReader{repository: r, mode: "--batch-check"}
	// Git answers each question on a line. Before the first commit it has no answer for HEAD, and exits with 1.
	output, err := r.output("", "rev-parse", "--is-shallow-repository", "--show-toplevel", "--verify", "-q", "HEAD")
	if err != nil && !isNo(err) {
		return nil, err
	}
	shallow, root, _ := strings.Cut(strings.TrimSuffix(output, "\n"), "\n")
	if lastBreak := strings.LastIndexByte(root, '\n'); err == nil && lastBreak >= 0 {
		r.head = gitlog.ObjectID(root[lastBreak+1:])
		root = root[:lastBreak]
	}
	r.Root = filepath.FromSlash(root)
	r.Shallow = shallow == "true"
	return r, nil
}

// Close ends the processes that the repository has kept.
func (r *Repository) Close() {
	r.contents.close()
	r.sizes.close()
}

func (c Caller) environForGit() []string {
	locations := []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"}
	var environ []string
	for _, setting := range c.Environ {
		name, value, _ := strings.Cut(setting, "=")
		isLocation := slices.Contains(locations, name)
		switch {
		case name == "GIT_DIFF_OPTS" || strings.HasSuffix(name, "_PATHSPECS"):
			// These change what a command's arguments mean.
		case isLocation && !c.InRepository:
			// It describes another repository.
		case isLocation && value != "" && !filepath.IsAbs(value):
			environ = append(environ, name+"="+filepath.Join(c.Dir, value))
		default:
			environ = append(environ, setting)
		}
	}
	return append(environ,
		"GIT_NO_LAZY_FETCH=1",
		"GIT_ALLOW_PROTOCOL=", // an older Git tries to fetch, and finds that no transport is allowed
		"GIT_TERMINAL_PROMPT=0",
		"GIT_OPTIONAL_LOCKS=0",
		"LC_ALL=C",
	)
}

func (r *Repository) command(args ...string) *exec.Cmd {
	// An older Git takes core.fsmonitor=false for the name of a program. To every Git, an empty value means off.
	command := exec.Command("git", slices.Concat([]string{"--no-pager", "-c", "core.fsmonitor="}, args)...)
	command.Dir = r.Root
	command.Env = r.environ
	return command
}

// stream runs Git with input, and lets read take the output as it comes.
func (r *Repository) stream(input string, args []string, read func(*bufio.Reader) error) error {
	var stderr strings.Builder
	command := r.command(args...)
	command.Stdin = strings.NewReader(input)
	command.Stderr = &stderr
	stdout, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return startError(err)
	}
	readErr := read(bufio.NewReaderSize(stdout, 64<<10))
	_, _ = io.Copy(io.Discard, stdout) // Git cannot end before its output is taken, and Wait reports a failure
	if err := command.Wait(); err != nil {
		return &commandError{name: args[0], exitCode: command.ProcessState.ExitCode(), stderr: stderr.String()}
	}
	return readErr
}

// output runs Git with input, and returns what it printed, even if it then failed.
func (r *Repository) output(input string, args ...string) (string, error) {
	var output strings.Builder
	err := r.stream(input, args, func(stdout *bufio.Reader) error {
		_, err := stdout.WriteTo(&output)
		return err
	})
	return output.String(), err
}

func startError(err error) error {
	if errors.Is(err, exec.ErrNotFound) {
		return ErrNotInstalled
	}
	return fmt.Errorf("git cannot be started: %w", err)
}

// A commandError is a Git command that ran and failed.
type commandError struct {
	name     string
	exitCode int
	stderr   string
}

// Error gives the line on which Git says why it gave up.
func (e *commandError) Error() string {
	cause := fmt.Sprintf("exit code %d", e.exitCode)
	for line := range strings.Lines(e.stderr) {
		cause = strings.TrimSpace(line)
		if reason, isFatal := strings.CutPrefix(cause, "fatal: "); isFatal {
			cause = reason
			break
		}
	}
	return fmt.Sprintf("git %s failed: %s", e.name, cause)
}

// isGitFailure reports whether Git ran and gave up, as opposed to not starting, or printing something unexpected.
func isGitFailure(err error) bool {
	_, ok := errors.AsType[*commandError](err)
	return ok
}

// isNo reports whether a command only answered "no" or "none found", for which Git exits with 1.
func isNo(err error) bool {
	failure, ok := errors.AsType[*commandError](err)
	return ok && failure.exitCode == 1
}

// IsPartial reports whether the repository is a partial clone, which fetches old content only when it needs it.
func (r *Repository) IsPartial() bool {
	_, err := r.output("", "config", "--get-regexp", `^(extensions\.partialclone|remote\..*\.promisor)$`)
	return err == nil
}

// LacksObjects reports whether any answer so far was incomplete, because the clone lacks something that it needed.
func (r *Repository) LacksObjects() bool {
	return r.lacksObjects.Load()
}

// Resolve returns the commit that a revision, such as a branch or "HEAD~3", stands for.
func (r *Repository) Resolve(revision string) (gitlog.ObjectID, error) {
	// No revision starts with a dash, and "^main" would come back as a commit to leave out.
	if revision == "" || strings.ContainsAny(revision[:1], "-^") {
		return "", ErrUnknownRevision
	}
	output, err := r.output("", "rev-parse", "--verify", "--quiet", revision+"^{commit}")
	if isGitFailure(err) {
		return "", ErrUnknownRevision
	}
	return gitlog.ObjectID(strings.TrimSpace(output)), err
}

// MergeBase returns the newest commit that both HEAD and other descend from.
func (r *Repository) MergeBase(other gitlog.ObjectID) (gitlog.ObjectID, error) {
	if r.head == "" {
		return "", ErrNoMergeBase
	}
	output, err := r.output("", "merge-base", string(other), string(r.head))
	if isNo(err) {
		return "", ErrNoMergeBase
	}
	return gitlog.ObjectID(strings.TrimSpace(output)), err
}

// lines returns items as Git's input, one on each line.
func lines(items []string) string {
	return strings.Join(items, "\n") + "\n"
}

// splitNUL returns the fields of output, each of which ends in a NUL.
func splitNUL(output string) []string {
	fields := strings.Split(output, "\x00")
	return fields[:len(fields)-1]
}
