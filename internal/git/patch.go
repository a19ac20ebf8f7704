package git

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/claude-memories/claude-memories/internal/gitlog"
)

// patchOptions make Git print only the lines that changed.
var patchOptions = []string{"--patch", "--unified=0", "--src-prefix=a/"}

// EachRemovedLine calls visit for each line that one of commits removed. A line's Age is its commit's index.
// Where the clone lacks objects it does what it can, and [Repository.LacksObjects] says so afterwards.
func (r *Repository) EachRemovedLine(commits []gitlog.Commit, visit func(gitlog.Line)) error {
	ages := map[string]gitlog.Age{}
	var ids []string
	for age, commit := range commits {
		switch {
		case len(commit.Changes) == 0:
		case commit.Kind == gitlog.Committed:
			ages[string(commit.ID)] = gitlog.Age(age)
			ids = append(ids, string(commit.ID))
		default:
			patch := patchReader{line: gitlog.Line{Age: gitlog.Age(age)}, visit: visit}
			err := r.stream("", r.comparison(commit, similarFiles, patchOptions...), patch.read)
			if isGitFailure(err) {
				r.lacksObjects.Store(true)
			} else if err != nil {
				return err
			}
		}
	}
	return r.readPatches(ids, ages, visit)
}

// readPatches goes on after a commit that Git cannot read.
func (r *Repository) readPatches(ids []string, ages map[string]gitlog.Age, visit func(gitlog.Line)) error {
	args := slices.Concat([]string{"diff-tree", "--stdin", "--always", "-r"}, patchOptions, diffOptions(similarFiles))
	for restarts := 0; len(ids) > 0 && restarts <= maxRestarts; restarts++ {
		patch := patchReader{ages: ages, visit: visit}
		err := r.stream(lines(ids), args, patch.read)
		if !isGitFailure(err) {
			return err
		}
		r.lacksObjects.Store(true)
		ids = ids[max(1, patch.commitsStarted):]
	}
	return nil
}

// A patchReader finds the removed lines in patches that have no lines of context.
type patchReader struct {
	// ages holds the commits whose IDs may stand before their patches.
	ages  map[string]gitlog.Age
	visit func(gitlog.Line)

	// line has the age and the path of the patch that is being read.
	line gitlog.Line
	// inHunk tells a removed line that starts with "-- " from the header that names a file.
	inHunk         bool
	commitsStarted int
}

func (p *patchReader) read(output *bufio.Reader) error {
	for {
		text, isCut, err := output.ReadLine()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if len(text) > 0 && text[0] != '+' && !isCut {
			p.readLine(string(text))
		}
		// A line that fills the buffer is generated or minified, so it is passed over.
		for isCut && err == nil {
			_, isCut, err = output.ReadLine()
		}
	}
}

func (p *patchReader) readLine(text string) {
	switch {
	case p.inHunk && text[0] == '-':
		p.line.Text = text[1:]
		p.visit(p.line)
	case strings.HasPrefix(text, "@@"):
		p.inHunk = true
	case strings.HasPrefix(text, "diff "):
		p.inHunk = false
	case strings.HasPrefix(text, "--- "):
		p.line.Path = parseOldPath(text[len("--- "):])
	default:
		if age, isCommit := p.ages[text]; isCommit {
			p.commitsStarted++
			p.line.Age = age
		}
	}
}

// parseOldPath reads a path that Git may have put in C's quotes, or followed with a tab.
func parseOldPath(label string) string {
	label = strings.TrimSuffix(label, "\t")
	if unquoted, err := strconv.Unquote(label); err == nil {
		label = unquoted
	}
	return strings.TrimPrefix(label, "a/")
}
