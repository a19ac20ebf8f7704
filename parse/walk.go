package parse

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/markdown"
)

// contents is what lies in a store's folder.
type contents struct {
	// topics are topics whether or not anything refers to them.
	topics []node
	// aside are the Markdown files that become topics only when referred to.
	aside []node
	// closed are the sub-folders that could not be listed.
	closed []Unreadable
	count  int
}

// storeFolder returns the folder of the store whose MEMORY.md is at memory.
func (t *tree) storeFolder(memory string) (node, bool) {
	folder := path.Dir(memory)
	if folder == "." || path.Base(folder) == claudecode.ConfigFolder {
		beside := t.find(join(folder, claudecode.MemoryFolder))
		// With a MEMORY.md of its own it is another store, unless that is this file by another name.
		own := t.find(join(beside.path, claudecode.MemoryFile))
		return beside, beside.isFolder() && (own.missing() || own.realPath == t.find(memory).realPath)
	}
	found := t.find(folder)
	return found, found.isFolder()
}

// walk does not enter linked folders, so it meets each file once.
func (c *contents) walk(t *tree, folder node, aside bool) error {
	listed := t.list(folder.realPath)
	if listed.err != nil && !aside {
		c.closed = append(c.closed, Unreadable{folder.path, describe(listed.err).Error()})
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
		switch {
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
