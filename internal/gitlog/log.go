package gitlog

import (
	"iter"
	"path"
	"slices"
)

// Log is a list of commits, indexed by the paths that they changed.
type Log struct {
	commits []Commit
	// removals maps a path to each time that a file left it, newest first.
	removals map[string][]event
	// writes maps a path to each time that a file was written there, newest first.
	writes map[string][]event
	// removedBelow maps a folder to the files, at any depth in it, that were ever removed.
	removedBelow map[string][]string
}

// An event is a change, with the age of its commit.
type event struct {
	*Change
	age Age
}

// NewLog indexes commits, which are in order from the newest, with no commit after its parent.
func NewLog(commits []Commit) *Log {
	log := &Log{
		commits:      commits,
		removals:     map[string][]event{},
		writes:       map[string][]event{},
		removedBelow: map[string][]string{},
	}
	for age, commit := range commits {
		for i := range commit.Changes {
			log.add(event{Change: &commit.Changes[i], age: Age(age)})
		}
	}
	return log
}

func (l *Log) add(change event) {
	if change.To != "" {
		l.writes[change.To] = append(l.writes[change.To], change)
	}
	if !change.Removes() {
		return
	}
	if len(l.removals[change.From]) == 0 {
		for folder := range Folders(change.From) {
			l.removedBelow[folder] = append(l.removedBelow[folder], change.From)
		}
	}
	l.removals[change.From] = append(l.removals[change.From], change)
}

// Folders yields each folder that holds file, from the nearest. The root is not among them.
func Folders(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder := path.Dir(file); folder != "." && folder != "/"; folder = path.Dir(folder) {
			if !yield(folder) {
				return
			}
		}
	}
}

// Commit returns the commit of an age.
func (l *Log) Commit(age Age) Commit {
	return l.commits[age]
}

// RemovedPaths returns, in order, each file that a commit deleted or renamed, and each folder of such a file.
// Any of them may exist today.
func (l *Log) RemovedPaths() []string {
	paths := make([]string, 0, len(l.removals)+len(l.removedBelow))
	for file := range l.removals {
		paths = append(paths, file)
	}
	for folder := range l.removedBelow {
		paths = append(paths, folder)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// VersionsBefore returns what a file held before the commit of an age: at most limit versions, from the newest.
// It follows the file back through renames. The argument current is what the file holds now.
//
// One version would be enough if history were a line. But the version just before a commit may be from another branch.
func (l *Log) VersionsBefore(file string, current ObjectID, age Age, limit int) []ObjectID {
	var versions []ObjectID
	original := current
	for write := range l.writesOf(file) {
		// What a Combined commit wrote is in fact the newest version, though it follows those that it combines.
		if write.age > age && l.commits[write.age].Kind != Combined {
			versions = append(versions, write.After)
		}
		if len(versions) == limit {
			return versions
		}
		original = write.Before
	}
	// The file is older than the log, unless its oldest change added it.
	if original != "" {
		versions = append(versions, original)
	}
	return versions
}

// writesOf yields the changes that made a file what it is, from the newest, under its earlier names too.
func (l *Log) writesOf(file string) iter.Seq[event] {
	return func(yield func(event) bool) {
		for pending := l.writes[file]; len(pending) > 0; {
			write := pending[0]
			if !yield(write) {
				return
			}
			pending = pending[1:]
			if write.Removes() {
				pending = olderThan(write.age, l.writes[write.From])
			}
		}
	}
}

func olderThan(age Age, events []event) []event {
	first, _ := slices.BinarySearchFunc(events, age+1, func(e event, wanted Age) int { return int(e.age - wanted) })
	return events[first:]
}
