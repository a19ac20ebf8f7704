package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/claude-memories/claude-memories/internal/gitlog"
)

// A renameSearch says how hard Git looks for the new name of a file that is gone.
type renameSearch string

const (
	// similarFiles compares the content of files.
	similarFiles renameSearch = "--find-renames"
	// identicalFiles compares only their hashes, so it works where a clone lacks the content.
	identicalFiles renameSearch = "--find-renames=100%"
)

// maxRestarts is how often Git is started again after a commit that it cannot read. A clone may lack a few large
// files. If it lacks more, it is a partial clone, and nearly every commit would fail.
const maxRestarts = 20

// diffOptions returns what every comparison of commits passes to Git.
func diffOptions(search renameSearch) []string {
	return []string{
		string(search),
		"-l1000",            // compare as many files of a commit as Git does by default, whatever the configuration
		"--no-rename-empty", // all empty files are alike, so any pair would be a guess
		"--no-ext-diff",
		"--no-textconv",
	}
}

// Commits returns the commits of HEAD that base lacks, from the newest. With an empty base, it returns them all.
// It leaves out the oldest commit, which has no parent to be compared with. A merge mostly repeats what its branches
// did, so it is listed only if it removed files of its own accord, and only with those changes.
// Where the clone lacks objects it returns what it can, and [Repository.LacksObjects] says so afterwards.
func (r *Repository) Commits(base gitlog.ObjectID) ([]gitlog.Commit, error) {
	listed, err := r.listCommits(base)
	if err != nil {
		return nil, err
	}
	removals, err := r.removalsOfMerges(listed)
	if err != nil {
		return nil, err
	}
	var pairs []string
	for _, commit := range listed {
		if !commit.isMerge || len(removals[commit.id]) > 0 {
			pairs = append(pairs, string(commit.id+" "+commit.firstParent))
		}
	}
	commits, err := r.compareAll(pairs)
	removals.dropOtherChanges(commits)
	return commits, err
}

// A listedCommit is a commit whose changes have not been read yet.
type listedCommit struct {
	id, firstParent gitlog.ObjectID
	isMerge         bool
}

func (r *Repository) listCommits(base gitlog.ObjectID) ([]listedCommit, error) {
	if r.head == "" {
		return nil, nil
	}
	args := []string{"rev-list", "--date-order", "--parents", string(r.head)}
	if base != "" {
		args = append(args, "^"+string(base))
	}
	output, err := r.output("", append(args, "--")...)
	var listed []listedCommit
	for line := range strings.Lines(output) {
		if ids := strings.Fields(line); len(ids) > 1 {
			listed = append(listed, listedCommit{
				id:          gitlog.ObjectID(ids[0]),
				firstParent: gitlog.ObjectID(ids[1]),
				isMerge:     len(ids) > 2,
			})
		}
	}
	return listed, err
}

// compareAll returns a commit for each of pairs, which have the form "COMMIT PARENT".
// It goes on after a commit that Git cannot read.
func (r *Repository) compareAll(pairs []string) ([]gitlog.Commit, error) {
	var (
		commits []gitlog.Commit
		err     error
	)
	for restarts := 0; len(commits) < len(pairs); restarts++ {
		commits, err = r.compareCommits(commits, pairs[len(commits):], similarFiles)
		if !isGitFailure(err) {
			return commits, err
		}
		r.lacksObjects.Store(true)
		failing := pairs[len(commits):]
		if restarts < maxRestarts {
			failing = failing[:min(1, len(failing))]
		}
		commits, err = r.compareCommits(commits, failing, identicalFiles)
		if isGitFailure(err) {
			break // it lacks even the list of files
		}
	}
	return commits, nil
}

// compareCommits appends to commits one for each of pairs, up to the first that Git cannot read.
func (r *Repository) compareCommits(
	commits []gitlog.Commit, pairs []string, search renameSearch,
) ([]gitlog.Commit, error) {
	args := []string{"diff-tree", "--stdin", "--always", "-r", "--raw", "-z", "--encoding=UTF-8", "--format=%H %aI %s"}
	err := r.stream(lines(pairs), append(args, diffOptions(search)...), func(output *bufio.Reader) (err error) {
		commits, err = readCommits(output, commits)
		return err
	})
	return commits, err
}

// Staged returns what the next commit would change. Before the first commit, it has no changes.
func (r *Repository) Staged() (gitlog.Commit, error) {
	return r.withChanges(gitlog.Commit{Kind: gitlog.Staged, ID: r.head})
}

// Combined returns what all the commits from base to HEAD changed, as one.
func (r *Repository) Combined(base gitlog.ObjectID) (gitlog.Commit, error) {
	return r.withChanges(gitlog.Commit{Kind: gitlog.Combined, ID: base})
}

// withChanges fills in the changes of a Staged or a Combined commit, as far as the clone allows.
func (r *Repository) withChanges(commit gitlog.Commit) (gitlog.Commit, error) {
	if r.head == "" {
		return commit, nil
	}
	for _, search := range []renameSearch{similarFiles, identicalFiles} {
		commits := []gitlog.Commit{commit}
		err := r.stream("", r.comparison(commit, search, "--raw", "-z"), func(output *bufio.Reader) (err error) {
			commits, err = readCommits(output, commits)
			return err
		})
		if !isGitFailure(err) {
			return commits[0], err
		}
		r.lacksObjects.Store(true)
	}
	return commit, nil
}

// comparison returns the command that shows a Staged or a Combined commit in a format.
func (r *Repository) comparison(commit gitlog.Commit, search renameSearch, format ...string) []string {
	command := []string{"diff-tree", "-r"}
	sides := []string{string(commit.ID), string(r.head), "--"}
	if commit.Kind == gitlog.Staged {
		command = []string{"diff-index", "--cached", "--ita-invisible-in-index"}
		sides = []string{string(commit.ID), "--"}
	}
	return slices.Concat(command, format, diffOptions(search), sides)
}

// readCommits reads the output of "--raw -z", and appends to commits.
// Changes that come before any commit's header belong to the last of those.
func readCommits(output *bufio.Reader, commits []gitlog.Commit) ([]gitlog.Commit, error) {
	for {
		field, err := readField(output)
		if errors.Is(err, io.EOF) {
			return commits, nil
		}
		if err != nil {
			return commits, err
		}
		status, isChange := strings.CutPrefix(strings.TrimPrefix(field, "\n"), ":")
		if !isChange || len(commits) == 0 {
			commit, err := parseHeader(field)
			if err != nil {
				return commits, err
			}
			commits = append(commits, commit)
			continue
		}
		change, err := readChange(status, output)
		if err != nil {
			return commits, err
		}
		last := &commits[len(commits)-1]
		last.Changes = append(last.Changes, change)
	}
}

func readField(output *bufio.Reader) (string, error) {
	field, err := output.ReadString(0)
	return strings.TrimSuffix(field, "\x00"), err
}

func unexpectedOutput(text string) error {
	return fmt.Errorf("git printed %.80q, which this program cannot read", text)
}

// parseHeader reads "ID DATE SUBJECT".
func parseHeader(header string) (gitlog.Commit, error) {
	fields := strings.SplitN(header, " ", 3)
	if len(fields) != 3 {
		return gitlog.Commit{}, unexpectedOutput(header)
	}
	date, _ := time.Parse(time.RFC3339, fields[1]) // an imported commit can have a broken date, and still counts
	return gitlog.Commit{ID: gitlog.ObjectID(fields[0]), Date: date, Subject: fields[2]}, nil
}

// readChange reads the paths that follow a status of the form "MODE MODE BEFORE AFTER R093".
func readChange(status string, output *bufio.Reader) (gitlog.Change, error) {
	fields := strings.Fields(status)
	file, err := readField(output)
	if err != nil || len(fields) != 5 {
		return gitlog.Change{}, unexpectedOutput(status)
	}
	change := gitlog.Change{From: file, To: file, Before: contentID(fields[2]), After: contentID(fields[3])}
	letter, score := fields[4][0], fields[4][1:]
	switch letter {
	case 'A':
		change.From = ""
	case 'D':
		change.To = ""
	case 'R':
		change.Similarity, _ = strconv.Atoi(score) // without a score, the rename is not certain
		change.To, err = readField(output)
	}
	if err != nil {
		return gitlog.Change{}, unexpectedOutput(status)
	}
	return change, nil
}

// contentID turns the zeros that Git prints for a missing file into an empty ID.
func contentID(hash string) gitlog.ObjectID {
	if strings.Trim(hash, "0") == "" {
		return ""
	}
	return gitlog.ObjectID(hash)
}
