package parse

import (
	"slices"
	"strings"
)

// Store is an index file and its topics. It does not change after [Read], so goroutines may share it.
type Store struct {
	// Memory is the index file, which is usually named MEMORY.md. It is never nil.
	Memory *File
	// NoIndex is true for a store that has no index file and needs none. Memory is then an empty file.
	NoIndex bool
	// Folder contains the topics. It is empty when the index file is in a project's
	// root, with no memory folder beside it.
	Folder string
	// Topics lists the reachable topics in order of first reference, and then the orphans by path.
	Topics []*Topic
	// Unreadable lists, by path, what would be part of the store if it could be read.
	Unreadable []Unreadable
	// OtherFilesWithSecrets lists, by path, the files in the store's folder that are no topics and contain
	// a secret. It is filled only with [Options.FindAllSecrets].
	OtherFilesWithSecrets []*File
	// Layout is the layout under which the store was read.
	Layout Layout

	options Options
	// folders remembers what was listed, so that later calls need not list it again. They only ever fork it.
	folders *FolderCache
	// topics holds Topics by path.
	topics map[string]*Topic
	// files holds the index file and the topics, by their paths with symbolic links resolved.
	files map[string]*File
	// failures holds the reason why each other file could not be read, by the same kind of path.
	failures map[string]error
	// secretSearch is nil without [Options.FindAllSecrets].
	secretSearch *secretSearch
}

// Topic is a file of notes on one subject.
type Topic struct {
	*File
	// Name comes from the topic's entry, or else from its frontmatter, its first heading or its file name.
	Name string
	// Description comes from the entry, or else from the frontmatter. It may be empty.
	Description string
	// Type comes from the frontmatter, or else from a file name such as feedback_tests.md. It may be empty.
	Type string
	// Entry is the reference that best describes the topic, or nil.
	Entry *Reference
	// Reachable is false for an orphan, which is a topic that the agent has no way to find.
	Reachable bool
	// FoundByAgent is true when the agent finds the topic without the index. Such a topic is Reachable.
	FoundByAgent bool
	// AlwaysLoaded is true when the agent itself loads the topic in every conversation.
	AlwaysLoaded bool
}

// Unreadable is a file or a folder that had to be left out of a store.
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
	pending := [][]Reference{start}
	for ; len(pending) > 0; pending = pending[1:] {
		for i := range pending[0] {
			topic := s.topics[pending[0][i].Path]
			if topic != nil && !reached[topic.Path] {
				reached[topic.Path] = true
				pending = append(pending, topic.References)
			}
		}
	}
	return reached
}

// InFolder reports whether path lies in the store's folder or below it.
func (s *Store) InFolder(path string) bool {
	switch s.Folder {
	case "":
		return false
	case ".":
		return path != ""
	}
	rest, hasPrefix := strings.CutPrefix(path, s.Folder)
	return hasPrefix && strings.HasPrefix(rest, "/")
}

// FileNames returns the name of everything in a folder of the project, so that a new file can avoid them.
// The store remembers its own folders. Only for another folder does FileNames go to the disk.
func (s *Store) FileNames(folder string) []string {
	tree := s.folders.tree.Fork(nil)
	found := tree.Find(folder)
	if !found.IsFolder() {
		return nil
	}
	return slices.Clone(tree.List(found.RealPath).Names)
}
