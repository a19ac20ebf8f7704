package parse

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/slashpath"
)

// contents is what lies in a store's folder.
type contents struct {
	// topics are topics whether or not anything refers to them.
	topics []node
	// aside are the Markdown files that become topics only when referred to.
	aside []node
	// closed is what cannot even be opened.
	closed []Unreadable
	count  int
}

// storeFolder returns the folder of the store whose MEMORY.md is at memory.
func (t *tree) storeFolder(memory string) (node, bool) {
	own := t.find(path.Dir(memory))
	beside := t.find(join(own.path, claudecode.MemoryFolder))
	// With a MEMORY.md of its own it is another store, unless that is this file by another name.
	inner := t.find(join(beside.path, claudecode.MemoryFile))
	hasBeside := beside.isFolder() && (inner.missing() || inner.realPath == t.find(memory).realPath)
	if own.path == "." || path.Base(own.path) == claudecode.ConfigFolder {
		return beside, hasBeside
	}
	// Without Git, a project's root shows only in having no topic of its own: just the likes of README.md.
	isTopic := func(name string) bool {
		return markdown.HasExtension(name) && name != path.Base(memory) && slashpath.Stem(name) != strings.ToUpper(slashpath.Stem(name))
	}
	if hasBeside && path.Base(own.path) != claudecode.MemoryFolder && !slices.ContainsFunc(t.list(own.realPath).names, isTopic) {
		return beside, true
	}
	return own, own.isFolder()
}

// walk does not enter linked folders, so it meets each file once.
func (c *contents) walk(t *tree, folder node, aside bool) error {
	listed := t.list(folder.realPath)
	if listed.err != nil && !aside {
		c.closed = append(c.closed, Unreadable{Path: folder.path, Reason: describe(listed.err).Error()})
	}
	if c.count += len(listed.names); c.count > maxStoreFiles {
		return fmt.Errorf("has more than the limit of %d files in its folder", maxStoreFiles)
	}
	for _, name := range listed.names {
		mode := listed.modes[name]
		if !mode.IsDir() && !markdown.HasExtension(name) || slices.Contains(neverMemory, name) {
			continue
		}
		found := node{path: join(folder.path, name), realPath: join(folder.realPath, name), mode: mode}
		if mode&fs.ModeSymlink != 0 {
			found = t.find(found.path)
		}
		switch hidden := secret.Hide(name); {
		case hidden != name:
			c.closed = append(c.closed, Unreadable{Path: join(folder.path, hidden), Reason: "has a secret in its name"})
		case !utf8.ValidString(name) && !aside:
			c.closed = append(c.closed, Unreadable{Path: strings.ToValidUTF8(found.path, "?"), Reason: "has a name that is not UTF-8"})
		case mode.IsDir():
			_, isStore := t.list(found.realPath).modes[claudecode.MemoryFile]
			if err := c.walk(t, found, aside || isStore || isAsideFolder(name)); err != nil {
				return err
			}
		case aside || isAsideFile(name):
			c.aside = append(c.aside, found)
		default:
			c.topics = append(c.topics, found)
		}
	}
	return nil
}

// neverMemory are folders that can be huge, and that nobody keeps notes in.
var neverMemory = []string{".git", "node_modules"}

func isAsideFolder(name string) bool {
	return name[0] == '_' || name[0] == '.' || slices.Contains([]string{"logs", "sessions", "archive", "templates"}, name)
}

// isAsideFile includes hidden files, such as an editor's lock or a Mac's "._" copy.
func isAsideFile(name string) bool {
	return name[0] == '_' || name[0] == '.' || name == claudecode.MemoryFile || isProjectDocument(name)
}

func isProjectDocument(name string) bool {
	return strings.EqualFold(name, "README.md") || name == "CLAUDE.md"
}
