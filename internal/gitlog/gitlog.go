// Package gitlog holds a repository's commits as plain values, and answers what became of a path.
//
// Start with [NewLog]. Package git reads the commits, and this package runs nothing.
// Every path has forward slashes and starts at the repository's root.
package gitlog

import "time"

// ObjectID is the hash by which Git names a commit or the content of a file.
type ObjectID string

// Kind tells a real commit from the two other things that have changes.
type Kind uint8

// The kinds of commit.
const (
	// Committed is a real commit, compared with its parent.
	Committed Kind = iota
	// Staged is Git's index, compared with HEAD.
	Staged
	// Combined is all the commits since a base, compared with that base as one.
	// It shows what a merge did, and what a shallow clone has no commit for.
	Combined
)

// Commit is one set of changes. Only a real commit has a Date and a Subject.
type Commit struct {
	Kind Kind
	// ID is the commit itself. For the other kinds, it is the commit that they are compared with.
	ID ObjectID
	// Date is when the author made the commit, in the author's time zone.
	Date    time.Time
	Subject string
	Changes []Change
}

// Change is what a commit did to one file. From and To differ if the file was renamed.
type Change struct {
	// From is empty for a file that was added, and To for one that was deleted.
	From, To string
	// Before and After are the file's content. Each is empty where the file does not exist.
	Before, After ObjectID
	// Similarity is how much of its content a renamed file kept, in percent.
	Similarity int
}

// Removes reports whether the file is no longer at From afterwards.
func (c Change) Removes() bool {
	return c.From != "" && c.From != c.To
}

// IsEmptyFile reports whether id is that of a file with no content, in either of Git's hash functions.
func (id ObjectID) IsEmptyFile() bool {
	return id == "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391" ||
		id == "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"
}

// Age is a commit's place in a [Log]. The newest commit has the age 0.
type Age int

// Line is a line of text that a commit removed from a file.
type Line struct {
	Age Age
	// Path is where the file was before the commit.
	Path string
	Text string
}
