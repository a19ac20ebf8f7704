// Package stale finds the paths and names in notes that the code has left behind.
//
// Start with [NewChecker], and give [Checker.Check] the notes of a store. A mention is stale if Git once had what it
// names, nothing has that name now, the mention is older than the removal, and the note does not speak of the past.
// The package does no I/O of its own. It takes the project as values, and puts its few further questions to a
// [Repository]. Its result, [Verdicts], is a plain value.
package stale

import (
	"slices"
	"sync"
	"time"

	"github.com/claude-memories/claude-memories/internal/gitlog"
	"github.com/claude-memories/claude-memories/parse"
)

// Project is the code that notes are checked against. Every path starts at its root.
type Project struct {
	// Files lists what Git tracks now, in order.
	Files []string
	// Commits are those whose removals count, from the newest.
	Commits []gitlog.Commit
	// Recent is how many of the commits are also searched for removed names, which is too slow for a whole history.
	Recent int
	// IndexOnly is true if a file that is on disk, and not tracked, counts as gone.
	IndexOnly bool
	// Roots are the ways in which a note may spell the project's absolute path, with forward slashes.
	Roots []string
}

// Repository answers the questions that arise only for a mention under suspicion. Package git implements it.
type Repository interface {
	Content(id gitlog.ObjectID) ([]byte, error)
	Ignored(paths []string) (map[string]bool, error)
	InWorkTree(path string) bool
	EachRemovedLine(commits []gitlog.Commit, visit func(gitlog.Line)) error
	FindWords(words, files []string, visit func(file, word string)) error
}

// Note is one file of a store.
type Note struct {
	File *parse.File
	// Name is the note's path from the store's folder.
	Name string
	// Path is where the note lies in the project. It is empty for a store outside the project.
	Path string
	// Content identifies the note in Git's index. If Git does not track the note, it is empty and FileTime is set.
	Content  gitlog.ObjectID
	FileTime time.Time
}

// A Checker checks any number of stores against one project.
type Checker struct {
	project    Project
	repository Repository
	log        *gitlog.Log
	removed    pathIndex
	// present is built on demand, since most commits remove nothing that a note names.
	present  func() pathIndex
	removals map[reading]Removal

	// NamesErr is why removed names could not be searched for, as happens in a partial clone.
	// The paths are checked all the same.
	NamesErr error
}

// NewChecker returns a checker for a project.
func NewChecker(project Project, repository Repository) *Checker {
	log := gitlog.NewLog(project.Commits)
	return &Checker{
		project:    project,
		repository: repository,
		log:        log,
		removed:    newPathIndex(log.RemovedPaths()),
		present:    sync.OnceValue(func() pathIndex { return newTreeIndex(project.Files) }),
		removals:   map[reading]Removal{},
	}
}

// A suspect is a mention of something that is gone.
type suspect struct {
	Removal
	mention mention
	note    *Note
}

// Check returns the stale mentions of notes.
func (c *Checker) Check(notes []Note) (Verdicts, error) {
	suspects, err := c.withoutUntracked(c.findSuspects(notes))
	if err != nil {
		return Verdicts{}, err
	}
	byNote := map[*Note][]suspect{}
	for _, s := range suspects {
		byNote[s.note] = append(byNote[s.note], s)
	}
	verdicts := Verdicts{byNote: map[string]map[spelling]Removal{}}
	for note, suspects := range byNote {
		verdicts.byNote[note.File.Path] = c.olderThanRemoval(*note, suspects)
	}
	return verdicts, nil
}

func (c *Checker) findSuspects(notes []Note) []suspect {
	var current []*Note
	for i := range notes {
		if !isLog(notes[i].Name) {
			current = append(current, &notes[i])
		}
	}
	removedNames := c.removedNamesIn(current)
	var suspects []suspect
	for _, note := range current {
		for found := range mentionsIn(note.File) {
			removal, isGone := removedNames[found.text]
			if found.form != quotedName {
				removal, isGone = c.pathRemoval(found, note)
			}
			if isGone {
				suspects = append(suspects, suspect{Removal: removal, mention: found, note: note})
			}
		}
	}
	return suspects
}

// olderThanRemoval keeps the suspects of one note that were written before the removal.
// A single later mention of the same thing clears them all, since the note's author then knew.
func (c *Checker) olderThanRemoval(note Note, suspects []suspect) map[spelling]Removal {
	lines := map[subject][]parse.Span{}
	for _, s := range suspects {
		lines[s.subject()] = append(lines[s.subject()], note.File.Line(s.mention.span.Start))
	}
	past := noteHistory{checker: c, note: note, keptFrom: map[gitlog.ObjectID]map[int]bool{}}
	isStale := map[subject]bool{}
	removals := map[spelling]Removal{}
	for _, s := range suspects {
		if _, judged := isStale[s.subject()]; !judged {
			isStale[s.subject()] = past.predates(s.Removal, slices.Compact(lines[s.subject()]))
		}
		if isStale[s.subject()] {
			removals[spellingOf(s.mention)] = s.Removal
		}
	}
	return removals
}

// A subject is the thing that is gone, however a mention spells it.
type subject struct {
	path, name string
}

func (r Removal) subject() subject {
	if r.Kind == RemovedName {
		return subject{name: r.Subject}
	}
	return subject{path: r.OldPath}
}
