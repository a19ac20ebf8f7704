// Package parse turns files into values: a memory store, or a session snapshot.
//
// Every path here has forward slashes and is relative to the project's root,
// which is the root of the [io/fs.FS] that [Read] is given.
package parse

import (
	"io/fs"
	"slices"
	"strings"
)

// Store is a MEMORY.md and its topics.
type Store struct {
	// Memory is MEMORY.md.
	Memory *File
	// Folder holds the topics. It is empty when MEMORY.md sits in a project's
	// root with no memory folder beside it.
	Folder string
	// Topics lists the reachable topics in order of first reference, then the orphans by path.
	Topics []*Topic
	// Unreadable lists the files that would be topics if they could be read, by path.
	Unreadable []Unreadable
	// OtherFiles lists, by path, the files in the store's folder that are not topics and that contain
	// a secret. It is filled only with [Options.FindAllSecrets].
	OtherFiles []*File
	// Layout is the layout under which the store was read.
	Layout Layout
	// NoIndex is true for a store that has no index file and needs none. Memory is then an empty file.
	NoIndex bool

	project fs.FS
	options Options
	topics  map[string]*Topic
	// files holds what was read, by its path after symbolic links.
	files map[string]*File
}

// Topic is a file of notes on one subject.
type Topic struct {
	*File
	// Name comes from the entry, else the frontmatter, the first heading or the file name.
	Name string
	// Description comes from the entry, else the frontmatter. It may be empty.
	Description string
	// Type comes from the frontmatter, else a file name such as feedback_tests.md. It may be empty.
	Type string
	// Entry is the reference that best describes the topic, or nil.
	Entry *Reference
	// Reachable is false for an orphan: no chain of references leads to it from MEMORY.md.
	Reachable bool
	// NeedsNoEntry is true when the agent finds the topic without the index. Such a topic is Reachable.
	NeedsNoEntry bool
	// AlwaysLoaded is true when the agent itself loads the topic in every conversation.
	AlwaysLoaded bool
}

// Unreadable is a file that was passed over.
type Unreadable struct {
	Path string
	// Reason completes a sentence that starts with the file's name.
	Reason string
	// IsFolder is true for a folder that could not be listed, so that any number of topics may be missing.
	IsFolder bool
}

// Topic returns the topic at path, or nil.
func (s *Store) Topic(path string) *Topic {
	return s.topics[path]
}

// Reached returns the paths of the topics to which a chain of references leads from start.
func (s *Store) Reached(start []Reference) map[string]bool {
	reached := map[string]bool{}
	for pending := slices.Clone(start); len(pending) > 0; pending = pending[1:] {
		if topic := s.topics[pending[0].Path]; topic != nil && !reached[topic.Path] {
			reached[topic.Path] = true
			pending = append(pending, topic.References...)
		}
	}
	return reached
}

// InFolder reports whether path lies in the store's folder or below it.
func (s *Store) InFolder(path string) bool {
	return s.Folder != "" && strings.HasPrefix(path, s.Folder+"/")
}

// FileNames returns the name of everything in a folder of the project, so that a new file can avoid them.
func (s *Store) FileNames(folder string) []string {
	files := newTree(s.project, s.options.Root, nil)
	if found := files.find(folder); found.isFolder() {
		return files.list(found.realPath).names
	}
	return nil
}
