// Package locate finds memory stores on disk. It reads none of them.
// Every path that it takes or returns is absolute.
package locate

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/claude-memories/claude-memories/internal/claudecode"
)

// Place is where a store is.
type Place struct {
	// Root is the project, outside which nothing is opened.
	Root string
	// Memory is MEMORY.md. No folder on the way to it is a symbolic link.
	Memory string
	// Checkout is the project that Claude Code's own store is about, and otherwise empty.
	Checkout string
}

// At returns the place of a MEMORY.md, of any name, that the user has named or that is Claude Code's own.
// Only for those is a link out of the project followed.
func At(memory string) Place {
	place := placeOf(memory)
	if target := Real(memory); !Within(place.Root, target) {
		return placeOf(target)
	}
	return place
}

func placeOf(memory string) Place {
	folder := Real(filepath.Dir(memory))
	root, ok := WorkTree(folder)
	if !ok {
		root = filepath.Dir(folder)
	}
	return Place{Root: root, Memory: filepath.Join(folder, filepath.Base(memory))}
}

// Search is what was found in a folder.
type Search struct {
	Places []Place
	// LinkedOut lists the stores that are links out of the project, and were left alone.
	LinkedOut []string
}

// Patterns are where a folder is searched, for a message.
var Patterns = []string{"MEMORY.md", "*/MEMORY.md", "*/memory/MEMORY.md", "*/*/memory/MEMORY.md", ".claude/agent-memory*/*/MEMORY.md"}

// In returns the stores of a folder.
func In(folder string) Search {
	folder = Real(folder)
	root, inGit := WorkTree(folder)
	if !inGit {
		root = folder
	}
	var found []string
	if own, ok := ownMemory(folder); ok {
		found = append(found, own)
		if !inGit {
			root = placeOf(own).Root
		}
	}
	if len(found) == 0 || inGit && folder == root {
		found = append(found, below(folder)...)
	}

	var search Search
	seen := map[string]bool{}
	for _, memory := range found {
		if target := Real(memory); !Within(root, target) {
			search.LinkedOut = append(search.LinkedOut, memory)
		} else if place := placeOf(memory); !seen[target] && (!inGit || place.Root == root) { // a nested work tree is another project
			seen[target] = true
			search.Places = append(search.Places, place)
		}
	}
	return search
}

// ownMemory returns the MEMORY.md in folder, or the one beside it whose topics it holds.
func ownMemory(folder string) (string, bool) {
	if memory := filepath.Join(folder, claudecode.MemoryFile); Exists(memory) {
		return memory, true
	}
	beside := filepath.Join(filepath.Dir(folder), claudecode.MemoryFile)
	return beside, filepath.Base(folder) == claudecode.MemoryFolder && Exists(beside)
}

func below(folder string) []string {
	children := subFolders(folder)
	homes := slices.Clone(children)
	for _, child := range children {
		homes = append(homes, filepath.Join(child, claudecode.MemoryFolder))
	}
	for _, child := range children {
		for _, grandchild := range subFolders(child) {
			homes = append(homes, filepath.Join(grandchild, claudecode.MemoryFolder))
			if isAgents, _ := filepath.Match(claudecode.AgentFolders, filepath.Base(grandchild)); isAgents && filepath.Base(child) == claudecode.ConfigFolder {
				homes = append(homes, subFolders(grandchild)...)
			}
		}
	}
	var found []string
	for _, home := range homes {
		if memory := filepath.Join(home, claudecode.MemoryFile); Exists(memory) {
			found = append(found, memory)
		}
	}
	return found
}

func subFolders(folder string) []string {
	entries, _ := os.ReadDir(folder) // what cannot be listed holds no store that could be read
	var folders []string
	for _, entry := range entries {
		mayBeFolder := entry.IsDir() || entry.Type()&os.ModeSymlink != 0 && IsFolder(filepath.Join(folder, entry.Name()))
		if mayBeFolder && !slices.Contains([]string{".git", "node_modules", "vendor", "testdata"}, entry.Name()) {
			folders = append(folders, filepath.Join(folder, entry.Name()))
		}
	}
	return folders
}

// Around returns the store that a file may be a topic of. It is certain if the
// file lies in that store's folder; otherwise only the store can tell.
func Around(file string) (place Place, certain, found bool) {
	// Without Git, nothing says where the project ends.
	const mostLevelsWithoutGit = 3
	folder := Real(filepath.Dir(file))
	root, inGit := WorkTree(folder)
	for level, child := 0, ""; inGit || level < mostLevelsWithoutGit; level, child, folder = level+1, folder, filepath.Dir(folder) {
		if memory := filepath.Join(folder, claudecode.MemoryFile); Exists(memory) {
			hasFolderBeside := folder == root || filepath.Base(folder) == claudecode.ConfigFolder
			return placeOf(memory), !hasFolderBeside || filepath.Base(child) == claudecode.MemoryFolder, true
		}
		if folder == root || folder == filepath.Dir(folder) {
			break
		}
	}
	return Place{}, false, false
}

// Main returns the only place, or the only one that is not a subagent's.
func Main(places []Place) (Place, bool) {
	if len(places) > 1 {
		places = slices.DeleteFunc(slices.Clone(places), func(place Place) bool { return claudecode.IsSubagentStore(place.Memory) })
	}
	if len(places) != 1 {
		return Place{}, false
	}
	return places[0], true
}

// New returns the place of a store that is still to be made, whose folders may not exist yet.
func New(memory string) Place {
	place := placeOf(memory)
	for !IsFolder(place.Root) && place.Root != filepath.Dir(place.Root) {
		place.Root = filepath.Dir(place.Root)
	}
	return place
}
