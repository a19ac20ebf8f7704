package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
)

// This file finds the stores in and below one folder.

// searchPatterns tells the user where searchFolder looks.
func searchPatterns() string {
	const indexes = "MEMORY.md, */MEMORY.md, */memory/MEMORY.md, */*/memory/MEMORY.md and memory.md"
	return indexes + ",\nand notes in memory/, " + strings.Join(agentsProjectFolders(), "/, ") + "/"
}

func agentsProjectFolders() []string {
	var folders []string
	for _, known := range agent.All() {
		folders = append(folders, known.ProjectFolders...)
	}
	return folders
}

// subagentFolders returns the folders of a project that hold the stores of Claude Code's subagents.
func subagentFolders(project string) []string {
	return matchingFolders(project, claudecode.ConfigFolder+"/"+claudecode.AgentFolders+"/*")
}

// usualFolders returns the folders below a project in which a store usually lies, apart from those of subagents.
func usualFolders(project string) []string {
	var folders []string
	names := append([]string{claudecode.MemoryFolder, claudecode.ConfigFolder}, agentsProjectFolders()...)
	for _, name := range names {
		if !strings.Contains(name, "*") {
			folders = append(folders, matchingFolders(project, name)...)
		}
	}
	return folders
}

// A searchResult is what was found in a folder.
type searchResult struct {
	places []Place
	// linkedOut lists each store that was left alone because it is a link out of the project.
	linkedOut []string
	// locked lists each folder that may hold stores, and that the user may not list.
	locked []string
}

// searchFolder returns the folder's own store and those in its usual folders. It also looks further down, if the
// folder has no MEMORY.md of its own or is the root of a Git work tree. isNamed says that the user typed the folder.
func searchFolder(folder string, isNamed bool) searchResult {
	folder = diskpath.Real(folder)
	root, inGit := WorkTree(folder)
	isRootOfWorkTree := inGit && folder == root
	if !inGit {
		root = folder
	}
	own, hasOwn := indexOf(folder)
	if hasOwn && !inGit {
		root = placeOf(own).Root
	}
	hasMemoryFile := hasOwn && own.isMemoryFile()
	if hasMemoryFile && !isRootOfWorkTree {
		return admit([]indexFile{own}, root, inGit)
	}

	var indexes []indexFile
	if hasMemoryFile {
		indexes = append(indexes, own)
	}
	indexes = append(indexes, memoryFilesBelow(folder, noLimit)...)
	// In the likes of docs/, a memory.md is more often a page about memory than an index.
	mayBeStore := isNamed || folder == root || own.absent || isUsualFolder(filepath.Dir(own.path))
	if hasOwn && mayBeStore {
		indexes = append(indexes, own)
	}
	indexes = append(indexes, indexesOf(append(usualFolders(folder), subagentFolders(folder)...))...)
	result := admit(indexes, root, inGit)
	result.locked = lockedAgentFolders(folder)
	return result
}

// lockedAgentFolders returns the folders such as .claude that hold an agent's stores, and cannot be listed.
func lockedAgentFolders(project string) []string {
	var locked []string
	for _, pattern := range agentsProjectFolders() {
		for _, folder := range matchingFolders(project, path.Dir(pattern)) {
			if folder != project && mayNotList(folder) {
				locked = append(locked, folder)
			}
		}
	}
	return locked
}

func mayNotList(folder string) bool {
	_, err := os.ReadDir(folder)
	return errors.Is(err, fs.ErrPermission)
}

// isUsualFolder reports whether a folder's name says that it may hold a store.
func isUsualFolder(folder string) bool {
	return projectAbove(folder) != folder
}

func indexesOf(folders []string) []indexFile {
	var indexes []indexFile
	for _, folder := range folders {
		if index, found := indexOf(folder); found {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// admit returns the places of the indexes that belong to the project at root, each once.
func admit(indexes []indexFile, root string, inGit bool) searchResult {
	var result searchResult
	seenPaths := map[string]bool{}
	seenTargets := map[string]bool{}
	for _, index := range indexes {
		if seenPaths[index.path] || isPartOfAnotherStore(index) {
			continue
		}
		seenPaths[index.path] = true
		target := diskpath.Real(index.path)
		if !diskpath.Within(root, target) {
			result.linkedOut = append(result.linkedOut, index.name())
			continue
		}
		place := placeOf(index)
		inNestedWorkTree := inGit && place.Root != root
		if !seenTargets[target] && !inNestedWorkTree {
			seenTargets[target] = true
			result.places = append(result.places, place)
		}
	}
	return result
}

// isPartOfAnotherStore keeps the notes of an OpenClaw workspace from being found twice, if its memory
// folder has a MEMORY.md too. The workspace is the store if it has a MEMORY.md, and else the folder is.
func isPartOfAnotherStore(index indexFile) bool {
	folder := filepath.Dir(index.path)
	if index.absent {
		topics := filepath.Join(folder, claudecode.MemoryFolder)
		return diskpath.Exists(filepath.Join(topics, claudecode.MemoryFile)) && ownerOfTopicFolder(topics) != nil
	}
	above := filepath.Join(filepath.Dir(folder), claudecode.MemoryFile)
	return diskpath.Exists(above) && ownerOfTopicFolder(folder) != nil
}

// memoryFilesBelow returns each MEMORY.md one folder down, and each in a memory folder up to three folders down.
// It leaves out a level whose folders it cannot find by listing at most maxNames names in all.
func memoryFilesBelow(folder string, maxNames int) []indexFile {
	lister := folderLister{namesLeft: maxNames}
	children := lister.subFoldersOfAll([]string{folder})
	candidates := slices.Clone(children)
	for _, child := range children {
		candidates = append(candidates, filepath.Join(child, claudecode.MemoryFolder))
	}
	for _, grandchild := range lister.subFoldersOfAll(children) {
		candidates = append(candidates, filepath.Join(grandchild, claudecode.MemoryFolder))
		if endsWith(grandchild, claudecode.ConfigFolder+"/"+claudecode.AgentFolders) {
			candidates = append(candidates, subFolders(grandchild)...)
		}
	}
	var indexes []indexFile
	for _, candidate := range candidates {
		if index, found := indexNamed(candidate, claudecode.MemoryFile); found {
			indexes = append(indexes, index)
		}
	}
	return indexes
}
