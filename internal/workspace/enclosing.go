package workspace

import (
	"path/filepath"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
)

// This file finds the store that a file belongs to.

// StoreHolding returns the store in whose folder a file lies, or whose index it is. The file need not exist.
func StoreHolding(file string) (Place, bool) {
	above, found := storeAbove(file)
	if !found {
		return Place{}, false
	}
	place := placeOf(above.index)
	return place, above.holdsFile || place.Memory == file
}

// An enclosingStore is the nearest store above a file.
type enclosingStore struct {
	index indexFile
	// holdsFile is true if the file lies in the store's folder of topics. Otherwise the
	// file is a topic only if the store refers to it.
	holdsFile bool
}

// storeAbove prefers a store with a MEMORY.md, because a memory.md in the folder of one is just a topic.
func storeAbove(file string) (enclosingStore, bool) {
	folders, root := foldersAbove(file)
	withMemoryFile, found := nearestStore(folders, root, func(folder string) (indexFile, bool) {
		return indexNamed(folder, claudecode.MemoryFile)
	})
	if withMemoryFile.holdsFile {
		return withMemoryFile, true
	}
	other, foundOther := nearestStore(folders, root, func(folder string) (indexFile, bool) {
		index, isStore := indexOf(folder)
		mayBeStore := index.absent || folder == root || isUsualFolder(folder)
		return index, isStore && mayBeStore
	})
	if other.holdsFile || !found {
		return other, foundOther
	}
	return withMemoryFile, true
}

// foldersAbove lists the folders from a file's own up to the root of its Git work tree, which it also returns.
func foldersAbove(file string) (folders []string, root string) {
	// Without Git, nothing says where the project ends.
	const maxLevelsWithoutGit = 3
	folder := diskpath.Real(filepath.Dir(file))
	root, inGit := WorkTree(folder)
	for inGit || len(folders) < maxLevelsWithoutGit {
		folders = append(folders, folder)
		if folder == root || diskpath.IsTop(folder) {
			break
		}
		folder = filepath.Dir(folder)
	}
	return folders, root
}

func nearestStore(folders []string, root string, indexIn func(string) (indexFile, bool)) (enclosingStore, bool) {
	cameFrom := ""
	for _, folder := range folders {
		if index, found := indexIn(folder); found {
			keepsTopicsBeside := folder == root || filepath.Base(folder) == claudecode.ConfigFolder
			holdsFile := !keepsTopicsBeside || filepath.Base(cameFrom) == claudecode.MemoryFolder
			return enclosingStore{index: index, holdsFile: holdsFile}, true
		}
		cameFrom = folder
	}
	return enclosingStore{}, false
}
