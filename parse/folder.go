package parse

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/filetree"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/storefile"
)

// A listing sorts the files in a store's folder, apart from the index file.
type listing struct {
	// topics are topics whether or not anything refers to them.
	topics []filetree.Node
	// setAside are the Markdown files, such as archived notes, that are topics only if something refers to them.
	setAside   []filetree.Node
	unreadable []Unreadable

	tree  *filetree.Tree
	index filetree.Node
	// count is the number of names seen so far.
	count int
}

// listStore sets the store's Folder, and lists what is in it.
func (r *reader) listStore(index filetree.Node) (*listing, error) {
	found := &listing{tree: r.tree, index: index}
	folder, exists := r.findTopicFolder(index)
	if !exists {
		return found, nil
	}
	r.Folder = folder.Path
	return found, found.addFolder(folder, false)
}

// findTopicFolder returns the folder of the topics. That is the index file's own folder, unless the index
// file is in a project's root or in .claude. The topics are then in a "memory" folder beside it, if there is one.
func (r *reader) findTopicFolder(index filetree.Node) (folder filetree.Node, exists bool) {
	own := r.tree.Find(path.Dir(index.Path))
	beside := r.tree.Find(slashpath.Child(own.Path, claudecode.MemoryFolder))
	// A folder with its own index file is another store, unless that file is a link to this one.
	innerIndex := r.tree.Find(slashpath.Child(beside.Path, claudecode.MemoryFile))
	isOtherStore := !innerIndex.IsMissing() && innerIndex.RealPath != index.RealPath
	hasBeside := beside.IsFolder() && !isOtherStore

	ownName := path.Base(own.Path)
	if own.Path == "." || ownName == claudecode.ConfigFolder {
		return beside, hasBeside
	}
	if hasBeside && ownName != claudecode.MemoryFolder && r.looksLikeProjectRoot(own, index) {
		return beside, true
	}
	return own, own.IsFolder()
}

// looksLikeProjectRoot recognizes a project without Git. Its root has no Markdown
// files but the index file and those with upper-case names, such as README.md.
func (r *reader) looksLikeProjectRoot(folder, index filetree.Node) bool {
	isTopic := func(name string) bool {
		stem := slashpath.Stem(name)
		return markdown.HasExtension(name) && name != path.Base(index.Path) && stem != strings.ToUpper(stem)
	}
	return !slices.ContainsFunc(r.tree.List(folder.RealPath).Names, isTopic)
}

// addFolder lists a folder and those below it. It does not enter linked folders, so it meets each file once.
func (l *listing) addFolder(folder filetree.Node, isSetAside bool) error {
	entries := l.tree.List(folder.RealPath)
	if entries.Err != nil && !isSetAside {
		l.unreadable = append(l.unreadable, Unreadable{Path: folder.Path, Reason: filetree.Explain(entries.Err).Error()})
	}
	l.count += len(entries.Names)
	if l.count > maxStoreFiles {
		return fmt.Errorf("has more than the limit of %d files in its folder", maxStoreFiles)
	}
	for _, name := range entries.Names {
		isFolder := entries.HasFolder(name)
		isWanted := isFolder || markdown.HasExtension(name)
		if !isWanted || isNeverMemory(name) || l.rejectsName(folder, name, isSetAside) {
			continue
		}
		entry := l.tree.Child(folder, name)
		if !isFolder {
			l.addFile(entry, isSetAside || isSetAsideFile(name))
			continue
		}
		isOtherStore := l.tree.List(entry.RealPath).Has(claudecode.MemoryFile)
		if err := l.addFolder(entry, isSetAside || isOtherStore || isSetAsideFolder(name)); err != nil {
			return err
		}
	}
	return nil
}

func (l *listing) addFile(file filetree.Node, isSetAside bool) {
	switch {
	case file.Err == nil && file.RealPath == l.index.RealPath:
	case isSetAside:
		l.setAside = append(l.setAside, file)
	default:
		l.topics = append(l.topics, file)
	}
}

// rejectsName lists a file as unreadable if its name must not or cannot be printed, and reports whether it did.
func (l *listing) rejectsName(folder filetree.Node, name string, isSetAside bool) bool {
	shown, reason := secret.Hide(name), "has a secret in its name"
	if shown == name {
		if utf8.ValidString(name) || isSetAside {
			return false
		}
		shown, reason = strings.ToValidUTF8(name, "?"), "has a name that is not UTF-8"
	}
	l.unreadable = append(l.unreadable, Unreadable{Path: slashpath.Child(folder.Path, shown), Reason: reason})
	return true
}

// isNeverMemory recognizes the folders that can be huge, and in which nobody keeps notes.
func isNeverMemory(name string) bool {
	return name == ".git" || name == "node_modules"
}

func isSetAsideFolder(name string) bool {
	return isHidden(name) || slices.Contains([]string{"logs", "sessions", "archive", "templates"}, name)
}

func isSetAsideFile(name string) bool {
	return isHidden(name) || name == claudecode.MemoryFile || storefile.IsProjectDocument(name)
}

// isHidden recognizes drafts and templates such as "_draft.md", an editor's lock files, and a Mac's "._" copies.
func isHidden(name string) bool {
	return name[0] == '_' || name[0] == '.'
}
