package git

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/gitlog"
)

// mergeRemovals holds, for each merge, the files that all its parents have and that it lacks.
// No other commit removed them: somebody did so while resolving the merge.
type mergeRemovals map[gitlog.ObjectID]map[string]bool

// removalsOfMerges looks at the merges among commits. It compares no content, so it is quick.
func (r *Repository) removalsOfMerges(commits []listedCommit) (mergeRemovals, error) {
	var merges []string
	for _, commit := range commits {
		if commit.isMerge {
			merges = append(merges, string(commit.id))
		}
	}
	if len(merges) == 0 {
		return mergeRemovals{}, nil
	}
	// With -c, Git lists only the files that differ from every parent.
	output, err := r.output(lines(merges), "diff-tree", "--stdin", "-r", "-c", "--no-renames", "--name-status", "-z")
	if isGitFailure(err) {
		r.lacksObjects.Store(true)
		err = nil
	}
	return parseMergeRemovals(splitNUL(output)), err
}

// parseMergeRemovals reads the ID of each merge, which is followed by a status and a path for each of its files.
// A status has a capital letter for each parent.
func parseMergeRemovals(fields []string) mergeRemovals {
	removals := mergeRemovals{}
	var merge gitlog.ObjectID
	for len(fields) > 1 {
		if isStatus := strings.Trim(fields[0], "ADMT") == ""; !isStatus {
			merge = gitlog.ObjectID(fields[0])
			removals[merge] = map[string]bool{}
			fields = fields[1:]
			continue
		}
		status, file := fields[0], fields[1]
		if strings.Trim(status, "D") == "" && merge != "" {
			removals[merge][file] = true
		}
		fields = fields[2:]
	}
	return removals
}

// dropOtherChanges leaves each merge among commits with only the changes that removed its own files.
func (m mergeRemovals) dropOtherChanges(commits []gitlog.Commit) {
	for i, commit := range commits {
		if removed, isMerge := m[commit.ID]; isMerge {
			isFromBranch := func(change gitlog.Change) bool { return !removed[change.From] }
			commits[i].Changes = slices.DeleteFunc(commit.Changes, isFromBranch)
		}
	}
}
