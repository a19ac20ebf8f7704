package workspace

import (
	"path/filepath"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
)

// A Scope says whom a store serves.
type Scope int

// The scopes of a store.
const (
	// Shared is a store in a project, which everyone who works on the project can use.
	Shared Scope = iota
	// Private is an agent's own store, which it keeps for one user.
	Private
	// Subagent is the store of one type of Claude Code subagent.
	Subagent
)

// A Place is where a store lies on disk, and whose it is.
type Place struct {
	// Root is the folder outside which nothing is opened: the Git work tree, or else a folder above the store.
	Root string
	// Memory is the store's index file, which is usually MEMORY.md. No folder on the way to it is a symbolic link.
	Memory string
	// NoIndex is true for a store that has only notes. Memory is then where its index file would be.
	NoIndex bool
	// Agent is the agent by whose conventions the store is read.
	Agent *agent.Agent
	Scope Scope
	// Project is the folder of the project that the store is about. It is empty
	// if that is unknown, or if the store serves all of a user's projects.
	Project string
	// Stranded is true if the project's folder is gone, so that the agent no longer finds the store.
	Stranded bool
	// Checkout is Project if the store lies outside it and may link to its files, and is otherwise empty.
	Checkout string
}

// Folder returns the folder that holds the index file.
func (p Place) Folder() string {
	return filepath.Dir(p.Memory)
}

// Name returns the path by which messages name the store: its index file, or its folder if it has none.
func (p Place) Name() string {
	return p.index().name()
}

func (p Place) index() indexFile {
	return indexFile{path: p.Memory, absent: p.NoIndex}
}

// IndexFolder returns the folder in which index.json goes by default: the memory
// folder beside the index file if that holds this store's topics, and else the index file's own.
func (p Place) IndexFolder() string {
	beside := filepath.Join(p.Folder(), claudecode.MemoryFolder)
	if !diskpath.IsFolder(beside) {
		return p.Folder()
	}
	owners := searchFolder(beside, false).places
	if len(owners) > 0 && diskpath.Real(owners[0].Memory) != diskpath.Real(p.Memory) {
		return p.Folder()
	}
	return beside
}

// hasMemoryFile reports whether the store's index is a MEMORY.md.
func (p Place) hasMemoryFile() bool {
	return !p.NoIndex && filepath.Base(p.Memory) != agent.PlainIndexFile
}

// about returns the place as that of a private store for a project.
func (p Place) about(project string) Place {
	p.Scope = Private
	p.Project = project
	if p.Root != project {
		p.Checkout = project
	}
	return p
}

// Preferred returns the stores that have a MEMORY.md, or all of them if none has.
// A command that works on one store, or that writes into stores, chooses from these.
func Preferred(places []Place) []Place {
	if withMemoryFile := filter(places, Place.hasMemoryFile); len(withMemoryFile) > 0 {
		return withMemoryFile
	}
	return places
}

func filter(places []Place, keep func(Place) bool) []Place {
	var kept []Place
	for _, place := range places {
		if keep(place) {
			kept = append(kept, place)
		}
	}
	return kept
}

// distinct keeps the first place of each store.
func distinct(places []Place) []Place {
	seen := map[string]bool{}
	return filter(places, func(place Place) bool {
		isNew := !seen[place.Memory]
		seen[place.Memory] = true
		return isNew
	})
}

// placeOf returns the place of the store with this index. If the index file is a link, the link is not followed.
func placeOf(index indexFile) Place {
	folder := diskpath.Real(filepath.Dir(index.path))
	place := Place{Memory: filepath.Join(folder, filepath.Base(index.path)), NoIndex: index.absent}
	place.Agent = agentOf(index)
	if claudecode.IsSubagentStore(folder) {
		place.Scope = Subagent
	}
	root, inGit := WorkTree(folder)
	place.Root, place.Project = root, root
	if inGit {
		return place
	}
	place.Root, place.Project = filepath.Dir(folder), projectAbove(folder)
	if index.absent && diskpath.Within(place.Project, place.Root) {
		place.Root = place.Project
	}
	return place
}

// projectAbove guesses the project of a store outside Git from the names of its folders.
func projectAbove(folder string) string {
	for _, pattern := range append(agentsProjectFolders(), claudecode.MemoryFolder, claudecode.ConfigFolder) {
		if project, matches := cutEnd(folder, pattern); matches {
			return project
		}
	}
	return folder
}

// trustedPlaceOf is placeOf for a file that the user has named, or that is in an agent's folder in the user's home.
// Only for those is a link out of the project followed.
func trustedPlaceOf(index indexFile) Place {
	place := placeOf(index)
	if !diskpath.IsLink(place.Memory) {
		return place
	}
	if target := diskpath.Real(index.path); !diskpath.Within(place.Root, target) {
		index.path = target
		return placeOf(index)
	}
	return place
}

// newPlace returns the place of a store that is still to be made, whose folders may not exist yet.
func newPlace(memory string) Place {
	place := placeOf(indexFile{path: memory})
	for !diskpath.IsFolder(place.Root) && !diskpath.IsTop(place.Root) {
		place.Root = filepath.Dir(place.Root)
	}
	return place
}
