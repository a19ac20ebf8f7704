package checkout

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/claude-memories/claude-memories/internal/git"
	"github.com/claude-memories/claude-memories/internal/gitlog"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/stale"
)

const fetchAdvice = "run git fetch --unshallow, or give actions/checkout fetch-depth: 0"

// read asks Git for everything that the scope needs.
func (s *Session) read(p *project) error {
	base, err := s.base(p)
	if err != nil {
		return err
	}
	var (
		listing  sync.WaitGroup
		indexErr error
	)
	listing.Go(func() { p.index, indexErr = p.repository.Index() })
	commits, recent, err := s.Scope.commits(p.repository, base)
	listing.Wait()
	if err := errors.Join(indexErr, err); err != nil {
		return fmt.Errorf("the history of %s cannot be read: %w", s.name(p.root), err)
	}
	p.checker = stale.NewChecker(stale.Project{
		Files:     p.index.Files(),
		Commits:   commits,
		Recent:    recent,
		IndexOnly: s.Scope.Staged,
		Roots:     s.spellings(p.root),
	}, p.repository)
	return nil
}

// sayWhatIsUnseen tells the user where a repository could not give a full answer.
func (s *Session) sayWhatIsUnseen(p *project) {
	if s.Scope.WholeHistory && p.repository.Shallow {
		s.notifyOnce("The clone of %s is shallow, so what was removed before its oldest commit is not seen. "+
			"To see it, %s.", s.name(p.root), fetchAdvice)
	}
	mayLackHistory := s.Scope.WholeHistory && p.isPartial()
	if mayLackHistory || p.repository.LacksObjects() {
		s.notifyOnce("The clone of %s is partial, and nothing is fetched. Where it lacks old content, a renamed file "+
			"may count as removed, and a removed name or an edited note may be passed over.", s.name(p.root))
	}
	if err := p.checker.NamesErr; err != nil {
		s.notifyOnce("Removed names could not be looked for in %s: %v", s.name(p.root), err)
	}
}

// base returns the commit after which changes count for Scope.Since. Without that, it is empty.
func (s *Session) base(p *project) (gitlog.ObjectID, error) {
	if s.Scope.Since == "" {
		return "", nil
	}
	revision, err := p.repository.Resolve(s.Scope.Since)
	if err != nil {
		advice := "give a branch, a tag or a commit, such as origin/main"
		if p.repository.Shallow {
			advice = "the clone is shallow: " + fetchAdvice
		}
		return "", hint.Add(fmt.Errorf("--since %s %w in %s", s.Scope.Since, err, s.name(p.root)), "%s", advice)
	}
	base, err := p.repository.MergeBase(revision)
	if errors.Is(err, git.ErrNoMergeBase) && p.repository.Shallow {
		s.notifyOnce("The clone of %s is too shallow to hold the merge base, so HEAD is compared with %s itself. "+
			"To be exact, %s.", s.name(p.root), s.Scope.Since, fetchAdvice)
		return revision, nil
	}
	if err != nil {
		return "", fmt.Errorf("--since %s %w", s.Scope.Since, err)
	}
	return base, nil
}

// commits returns the commits of the scope, from the newest, and how many of them are also searched for names.
func (scope Scope) commits(repository *git.Repository, base gitlog.ObjectID) ([]gitlog.Commit, int, error) {
	staged, err := repository.Staged()
	if err != nil {
		return nil, 0, err
	}
	commits := []gitlog.Commit{staged}
	if base != "" {
		since, sinceErr := repository.Commits(base)
		combined, combinedErr := repository.Combined(base)
		if err := errors.Join(sinceErr, combinedErr); err != nil {
			return nil, 0, err
		}
		commits = append(append(commits, since...), combined)
	}
	recent := 0
	if scope.Staged || base != "" {
		recent = len(commits)
	}
	if scope.WholeHistory {
		all, err := repository.Commits("")
		return append(commits, without(all, commits)...), recent, err
	}
	return commits, recent, nil
}

// without returns the commits of all that are not in listed.
func without(all, listed []gitlog.Commit) []gitlog.Commit {
	isListed := map[gitlog.ObjectID]bool{}
	for _, commit := range listed {
		if commit.Kind == gitlog.Committed {
			isListed[commit.ID] = true
		}
	}
	return slices.DeleteFunc(all, func(commit gitlog.Commit) bool { return isListed[commit.ID] })
}
