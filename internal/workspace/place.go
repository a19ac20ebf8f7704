package workspace

import (
	"path/filepath"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
)

// A Place is where a store lies on disk.
type Place struct {
	// Root is the folder outside which nothing is opened: the Git work tree, or else the folder above the store.
	Root string
	// Memory is the store's MEMORY.md. No folder on the way to it is a symbolic link.
	Memory string
	// Checkout is the project that the store is about, if the store lies outside it, as Claude Code's own does.
	Checkout string
}

// Folder returns the folder that holds MEMORY.md.
func (p Place) Folder() string {
	return filepath.Dir(p.Memory)
}

// IndexFolder returns the folder in which index.json goes by default: the memory
// folder beside MEMORY.md if that holds this store's topics, and else MEMORY.md's own.
func (p Place) IndexFolder() string {
	beside := filepath.Join(p.Folder(), claudecode.MemoryFolder)
	if !diskpath.IsFolder(beside) {
		return p.Folder()
	}
	owners := searchFolder(beside).places
	if len(owners) > 0 && diskpath.Real(owners[0].Memory) != diskpath.Real(p.Memory) {
		return p.Folder()
	}
	return beside
}

func (p Place) isSubagents() bool {
	return claudecode.IsSubagentStore(p.Memory)
}

// placeOf returns the place of a MEMORY.md. If that file is itself a link, the link is not followed.
func placeOf(memory string) Place {
	folder := diskpath.Real(filepath.Dir(memory))
	root, inGit := WorkTree(folder)
	if !inGit {
		root = filepath.Dir(folder)
	}
	return Place{Root: root, Memory: filepath.Join(folder, filepath.Base(memory))}
}

// trustedPlaceOf is placeOf for a file that the user has named, or that is in the user's own settings folder.
// Only for those is a link out of the project followed.
func trustedPlaceOf(memory string) Place {
	place := placeOf(memory)
	if target := diskpath.Real(memory); !diskpath.Within(place.Root, target) {
		return placeOf(target)
	}
	return place
}

// newPlace returns the place of a store that is still to be made, whose folders may not exist yet.
func newPlace(memory string) Place {
	place := placeOf(memory)
	for !diskpath.IsFolder(place.Root) && !diskpath.IsTop(place.Root) {
		place.Root = filepath.Dir(place.Root)
	}
	return place
}
