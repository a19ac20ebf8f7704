// Package checkout brings together a memory store and the Git checkout that it describes.
//
// Start with a [Session]. It reads a store as it is staged, and finds the store's stale mentions by handing what
// package git reads to package stale. It reads each repository once, however many stores describe it.
package checkout

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/git"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/stale"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/parse"
)

// Scope says which changes to the code count. Its fields add up, and what is staged counts under each of them.
type Scope struct {
	// WholeHistory counts every commit, for paths only.
	WholeHistory bool
	// Since counts the commits after the merge base with a revision, for paths and names.
	Since string
	// Staged counts the staged change for paths and names, and takes the store from Git's index.
	Staged bool
}

// A Session serves one run of a command. Call [Session.Close] at its end.
type Session struct {
	Scope     Scope
	Workspace workspace.Workspace
	// Environ is the environment for Git, in the form "NAME=value".
	Environ []string
	// Notify is told what could not be seen, as in a shallow clone.
	Notify func(workspace.Notice)

	projects map[string]*project
	notified map[workspace.Notice]bool
}

// Close ends the Git processes of the session.
func (s *Session) Close() {
	for _, p := range s.projects {
		p.repository.Close()
	}
}

// Open reads the store at a place. If the scope asks for what is staged, and Git's index has the store, it reads that.
func (s *Session) Open(place workspace.Place, options parse.Options) (workspace.Store, error) {
	if p := s.stagingProject(place); p != nil && p.tracks(place) {
		return s.openStaged(p, place, options)
	}
	return s.Workspace.Open(place, options)
}

// IsLeftOutOfCommit reports whether the scope asks for what is staged, and a store in the project has no file there.
func (s *Session) IsLeftOutOfCommit(place workspace.Place) bool {
	p := s.stagingProject(place)
	return p != nil && !p.tracks(place)
}

// stagingProject returns the repository in which a store lies, if the scope asks for what is staged.
// Otherwise it returns nil.
func (s *Session) stagingProject(place workspace.Place) *project {
	if !s.Scope.Staged {
		return nil
	}
	p, err := s.projectOf(place)
	if err != nil || p.root != place.Root {
		return nil // Verdicts reports any error
	}
	return p
}

func (s *Session) openStaged(p *project, place workspace.Place, options parse.Options) (workspace.Store, error) {
	files, err := p.index.FS()
	if err != nil {
		return workspace.Store{}, err
	}
	if !place.NoIndex && p.index.ID(diskpath.Rel(p.root, place.Memory)) == "" {
		s.notifyOnce("%s is not staged, so the commit has its topics without it. Stage it with git add.",
			s.Workspace.Shown(place.Memory))
		options.MayBeNew = true
	}
	options.Folders = nil // those are the listings of the disk
	store, err := s.Workspace.OpenFrom(files, place, options)
	if err != nil {
		return workspace.Store{}, err
	}
	s.sayWhatIsUnstaged(p, store, store.Memory)
	for _, topic := range store.Topics {
		s.sayWhatIsUnstaged(p, store, topic.File)
	}
	return store, nil
}

// sayWhatIsUnstaged names each file that a note links to, and that only the disk has. The rules will say that it does
// not exist, which would puzzle somebody who can see it.
func (s *Session) sayWhatIsUnstaged(p *project, store workspace.Store, note *parse.File) {
	for _, reference := range note.References {
		if reference.Status != parse.Missing || reference.Form == parse.Mention || reference.Path == "" {
			continue
		}
		target := store.OnDisk(reference.Path)
		if p.repository.InWorkTree(diskpath.Rel(p.root, target)) {
			s.notifyOnce("%s is linked to but not staged, so the commit lacks it. Stage it with git add.",
				s.Workspace.Shown(target))
		}
	}
}

// Verdicts returns the stale mentions of a store.
func (s *Session) Verdicts(store workspace.Store) (stale.Verdicts, error) {
	p, err := s.projectOf(store.Place)
	if err != nil {
		return stale.Verdicts{}, err
	}
	notes := []stale.Note{p.note(store, store.Memory)}
	for _, topic := range store.Topics {
		notes = append(notes, p.note(store, topic.File))
	}
	verdicts, err := p.checker.Check(notes)
	s.sayWhatIsUnseen(p)
	return verdicts, err
}

// notifyOnce keeps the stores of one repository from repeating each other's notices.
func (s *Session) notifyOnce(format string, values ...any) {
	notice := workspace.Notice(fmt.Sprintf(format, values...))
	if s.notified[notice] {
		return
	}
	if s.notified == nil {
		s.notified = map[workspace.Notice]bool{}
	}
	s.notified[notice] = true
	s.Notify(notice)
}

// name returns a repository's name for a message.
func (s *Session) name(root string) string {
	if root == workspace.ProjectOf(s.Workspace.Dir) {
		return "this repository"
	}
	return s.Workspace.Shown(root)
}

// projectOf returns the repository that a store describes, and reads it the first time.
func (s *Session) projectOf(place workspace.Place) (*project, error) {
	root, err := s.rootOf(place)
	if err != nil {
		return nil, err
	}
	if p := s.projects[root]; p != nil {
		return p, p.err
	}
	repository, err := git.Open(root, git.Caller{
		Dir:          s.Workspace.Dir,
		Environ:      s.Environ,
		InRepository: root == workspace.ProjectOf(s.Workspace.Dir),
	})
	if err != nil {
		return nil, fmt.Errorf("the history of %s cannot be read: %w", s.name(root), err)
	}
	p := &project{root: root, repository: repository, isPartial: sync.OnceValue(repository.IsPartial)}
	if s.projects == nil {
		s.projects = map[string]*project{}
	}
	s.projects[root] = p
	p.err = s.read(p)
	return p, p.err
}

// rootOf returns the work tree of a store's project.
func (s *Session) rootOf(place workspace.Place) (string, error) {
	store, folder := s.Workspace.Shown(place.Name()), place.Project
	// A store that serves all of a user's projects may still be kept in the repository that the user is in.
	if folder == "" && place.Root == workspace.ProjectOf(s.Workspace.Dir) {
		folder = place.Root
	}
	if folder == "" || !diskpath.IsFolder(folder) {
		err := fmt.Errorf("%s cannot be checked against Git, because its project is unknown or gone", store)
		return "", hint.Add(err, "run the command in the project's checkout")
	}
	root, inGit := workspace.WorkTree(folder)
	if !inGit {
		return "", fmt.Errorf("%s cannot be checked against Git, because %s is not a Git repository", store, folder)
	}
	return root, nil
}

// A project is one repository, read for a scope.
type project struct {
	root       string
	repository *git.Repository
	index      *git.Index
	checker    *stale.Checker
	isPartial  func() bool
	// err is why the repository could not be read.
	err error
}

// tracks reports whether the index has a store's MEMORY.md, or any other file in its folder.
func (p *project) tracks(place workspace.Place) bool {
	folder := diskpath.Rel(p.root, place.IndexFolder())
	hasTopics := folder != "." && p.index.HasFolder(folder)
	return hasTopics || p.index.ID(diskpath.Rel(p.root, place.Memory)) != ""
}

func (p *project) note(store workspace.Store, file *parse.File) stale.Note {
	onDisk := diskpath.Real(store.OnDisk(file.Path))
	note := stale.Note{File: file, Name: store.PathsFrom(store.Place.Folder())(file.Path)}
	inProject := diskpath.Rel(p.root, onDisk)
	if !slashpath.Escapes(inProject) && !filepath.IsAbs(inProject) {
		note.Path = inProject
		note.Content = p.index.ID(inProject)
	}
	if note.Content == "" {
		if info, err := os.Stat(onDisk); err == nil {
			note.FileTime = info.ModTime()
		}
	}
	return note
}

// spellings returns the ways in which a note may write the project's absolute path, the longest first.
// A note that was written in the main checkout gives that one's path, also when it is read in a worktree.
func (s *Session) spellings(root string) []string {
	var roots []string
	for _, folder := range []string{root, workspace.MainCheckout(root)} {
		roots = append(roots, filepath.ToSlash(folder))
		if home := s.Workspace.Env.Home; home != "" && diskpath.Within(diskpath.Real(home), folder) {
			roots = append(roots, strings.TrimSuffix("~/"+diskpath.Rel(diskpath.Real(home), folder), "/."))
		}
	}
	slices.SortStableFunc(roots, func(a, b string) int { return len(b) - len(a) })
	return roots
}
