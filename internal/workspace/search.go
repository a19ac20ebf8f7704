package workspace

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
)

// searchPatterns tells the user where searchFolder looks.
var searchPatterns = []string{
	"MEMORY.md", "*/MEMORY.md", "*/memory/MEMORY.md", "*/*/memory/MEMORY.md", ".claude/agent-memory*/*/MEMORY.md",
}

// skippedFolders hold other people's files, or test fixtures.
var skippedFolders = []string{".git", "node_modules", "vendor", "testdata"}

// A searchResult is what was found in a folder.
type searchResult struct {
	places []Place
	// linkedOut lists each MEMORY.md that was left alone because it is a link out of the project.
	linkedOut []string
}

// searchFolder returns the folder's own store if it has one, and else the stores below it.
// The root of a Git work tree gives both.
func searchFolder(folder string) searchResult {
	folder = diskpath.Real(folder)
	root, inGit := WorkTree(folder)
	isRootOfWorkTree := inGit && folder == root
	if !inGit {
		root = folder
	}
	var candidates []string
	if own, found := ownMemory(folder); found {
		candidates = append(candidates, own)
		if !inGit {
			root = placeOf(own).Root
		}
	}
	if len(candidates) == 0 || isRootOfWorkTree {
		candidates = append(candidates, memoriesBelow(folder)...)
	}

	var result searchResult
	seen := map[string]bool{}
	for _, memory := range candidates {
		target := diskpath.Real(memory)
		if !diskpath.Within(root, target) {
			result.linkedOut = append(result.linkedOut, memory)
			continue
		}
		place := placeOf(memory)
		inNestedWorkTree := inGit && place.Root != root
		if !seen[target] && !inNestedWorkTree {
			seen[target] = true
			result.places = append(result.places, place)
		}
	}
	return result
}

// ownMemory returns the MEMORY.md in folder. For a memory folder without one, it returns the one beside the folder.
func ownMemory(folder string) (string, bool) {
	if memory := filepath.Join(folder, claudecode.MemoryFile); diskpath.Exists(memory) {
		return memory, true
	}
	beside := filepath.Join(filepath.Dir(folder), claudecode.MemoryFile)
	return beside, filepath.Base(folder) == claudecode.MemoryFolder && diskpath.Exists(beside)
}

// memoriesBelow returns the files that match searchPatterns, apart from the folder's own MEMORY.md.
func memoriesBelow(folder string) []string {
	children := subFolders(folder)
	candidates := slices.Clone(children)
	for _, child := range children {
		candidates = append(candidates, filepath.Join(child, claudecode.MemoryFolder))
	}
	for _, child := range children {
		for _, grandchild := range subFolders(child) {
			candidates = append(candidates, filepath.Join(grandchild, claudecode.MemoryFolder))
			holdsSubagents, _ := filepath.Match(claudecode.AgentFolders, filepath.Base(grandchild))
			if holdsSubagents && filepath.Base(child) == claudecode.ConfigFolder {
				candidates = append(candidates, subFolders(grandchild)...)
			}
		}
	}
	var memories []string
	for _, candidate := range candidates {
		if memory := filepath.Join(candidate, claudecode.MemoryFile); diskpath.Exists(memory) {
			memories = append(memories, memory)
		}
	}
	return memories
}

func subFolders(folder string) []string {
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed holds no store that could be read
	var folders []string
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		isLinkToFolder := entry.Type()&os.ModeSymlink != 0 && diskpath.IsFolder(path)
		isFolder := entry.IsDir() || isLinkToFolder
		if isFolder && !slices.Contains(skippedFolders, entry.Name()) {
			folders = append(folders, path)
		}
	}
	return folders
}

// StoreHolding returns the store in whose folder a file lies, or whose MEMORY.md it is. The file need not exist.
func StoreHolding(file string) (Place, bool) {
	above, found := storeAbove(file)
	if !found {
		return Place{}, false
	}
	return above.place, above.holdsFile || above.place.Memory == file
}

// An enclosingStore is the nearest store above a file.
type enclosingStore struct {
	place Place
	// holdsFile is true if the file lies in the store's folder of topics. Otherwise the
	// file is a topic only if the store refers to it.
	holdsFile bool
}

func storeAbove(file string) (enclosingStore, bool) {
	// Without Git, nothing says where the project ends.
	const maxLevelsWithoutGit = 3
	folder := diskpath.Real(filepath.Dir(file))
	root, inGit := WorkTree(folder)
	cameFrom := ""
	for level := 0; inGit || level < maxLevelsWithoutGit; level++ {
		if memory := filepath.Join(folder, claudecode.MemoryFile); diskpath.Exists(memory) {
			keepsTopicsBeside := folder == root || filepath.Base(folder) == claudecode.ConfigFolder
			holdsFile := !keepsTopicsBeside || filepath.Base(cameFrom) == claudecode.MemoryFolder
			return enclosingStore{place: placeOf(memory), holdsFile: holdsFile}, true
		}
		if folder == root || diskpath.IsTop(folder) {
			break
		}
		cameFrom, folder = folder, filepath.Dir(folder)
	}
	return enclosingStore{}, false
}
