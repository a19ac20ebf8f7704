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
	setAside []filetree.Node
	// others are the regular files that are not in topics. They are listed only for [Options.FindAllSecrets].
	others     []filetree.Node
	unreadable []Unreadable

	reader *reader
	index  filetree.Node
	// count is the number of names seen so far.
	count int
}

// A folderKind says whether the Markdown files in a folder are topics.
// The kinds are in order, and a folder is at least of its parent's kind.
type folderKind uint8

const (
	topicFolder folderKind = iota
	// In an archiveFolder, a file is a topic only if the agent searches it, or something refers to it.
	archiveFolder
	// In a foreignFolder, which is hidden or is another store, a file is a topic only if something refers to it.
	foreignFolder
)

// listStore sets the store's Folder, and lists what is in it.
func (r *reader) listStore(index filetree.Node) (*listing, error) {
	found := &listing{reader: r, index: index}
	folder, exists := r.findTopicFolder(index)
	if !exists {
		return found, nil
	}
	r.Folder = folder.Path
	switch {
	case folder.IsFolder():
		return found, found.addFolder(folder, topicFolder)
	case folder.Err != nil && !folder.IsMissing():
		found.addUnreadableFolder(folder.Path, folder.Err)
	}
	return found, nil
}

// findTopicFolder returns the folder of the topics, and whether the store has one. If the layout names none,
// it is the index file's own folder. But for an index file in a project's root or in .claude, it is the
// "memory" folder beside that file.
func (r *reader) findTopicFolder(index filetree.Node) (folder filetree.Node, exists bool) {
	own := r.tree.Find(path.Dir(index.Path))
	if r.Layout.TopicFolder != "" {
		named := path.Join(own.Path, r.Layout.TopicFolder)
		if filetree.LeavesProject(named) {
			return filetree.Node{}, false
		}
		return r.tree.Find(named), true
	}
	beside := r.tree.Find(slashpath.Child(own.Path, claudecode.MemoryFolder))
	// A folder with its own index file is another store, unless that file is a link to this one.
	innerIndex := r.tree.Find(slashpath.Child(beside.Path, claudecode.MemoryFile))
	isOtherStore := beside.IsFolder() && r.tree.List(beside.RealPath).Has(claudecode.MemoryFile) &&
		innerIndex.RealPath != index.RealPath
	hasBeside := beside.IsFolder() && !isOtherStore
	if r.NoIndex && !hasBeside {
		return own, true
	}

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
func (l *listing) addFolder(folder filetree.Node, kind folderKind) error {
	tree, findsAllSecrets := l.reader.tree, l.reader.options.FindAllSecrets
	entries := tree.List(folder.RealPath)
	isNeeded := kind == topicFolder || findsAllSecrets
	if entries.Err != nil && isNeeded {
		l.addUnreadableFolder(folder.Path, entries.Err)
	}
	l.count += len(entries.Names)
	if limit := l.reader.budget.maxFiles; l.count > limit {
		return fmt.Errorf("has more than the limit of %d files in its folder", limit)
	}
	for _, name := range entries.Names {
		isFolder := entries.HasFolder(name)
		mayHoldNotes := isFolder || markdown.HasExtension(name)
		isWanted := mayHoldNotes || findsAllSecrets
		if !isWanted || isNeverMemory(name) || l.rejectsName(folder, name, kind != topicFolder || !mayHoldNotes) {
			continue
		}
		entry := tree.Child(folder, name)
		if !isFolder {
			l.addFile(entry, kind, entries.HasFile(name))
		} else if err := l.addFolder(entry, max(kind, l.kindOf(entry))); err != nil {
			return err
		}
	}
	return nil
}

func (l *listing) kindOf(folder filetree.Node) folderKind {
	name := path.Base(folder.Path)
	switch {
	case isHidden(name), l.reader.tree.List(folder.RealPath).Has(claudecode.MemoryFile):
		return foreignFolder
	case slices.Contains([]string{"logs", "sessions", "archive", "templates"}, name):
		return archiveFolder
	default:
		return topicFolder
	}
}

// addFile sorts one file of a folder of the given kind. isRegular is false for a link, a pipe and the like.
func (l *listing) addFile(file filetree.Node, kind folderKind, isRegular bool) {
	r, name := l.reader, path.Base(file.Path)
	isIndex := file.Err == nil && file.RealPath == l.index.RealPath
	isSearchedArchive := kind == archiveFolder && r.isFoundByAgent(file.Path)
	isAmongTopics := kind == topicFolder || isSearchedArchive
	switch {
	case isIndex:
		return
	case !markdown.HasExtension(name), r.matches(r.Layout.NotTopics, file.Path):
	case isAmongTopics && !isSetAsideFile(name):
		l.topics = append(l.topics, file)
		return
	default:
		l.setAside = append(l.setAside, file)
	}
	// What a link leads to is either searched under its own name, or is not in the store's folder.
	if r.options.FindAllSecrets && isRegular {
		l.others = append(l.others, file)
	}
}

func (l *listing) addUnreadableFolder(folder string, err error) {
	reason := filetree.Explain(err).Error()
	l.unreadable = append(l.unreadable, Unreadable{Path: folder, Reason: reason, IsFolder: true})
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

func isSetAsideFile(name string) bool {
	return isHidden(name) || name == claudecode.MemoryFile || storefile.IsProjectDocument(name)
}

// isHidden recognizes drafts and templates such as "_draft.md", an editor's lock files, and a Mac's "._" copies.
func isHidden(name string) bool {
	return name[0] == '_' || name[0] == '.'
}
