package workspace

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/claude-memories/claude-memories/internal/diskpath"
)

// A HookSearch says which store a hook is after.
type HookSearch struct {
	// Project is the folder in which the agent was started.
	Project string
	// Memory is the path that the user typed after --memory, if any.
	Memory string
	// WrittenFile is the file that the agent has just written, if any.
	WrittenFile string
}

// FindForHook returns the store that the user named, or else the one that holds the written file, or else Claude
// Code's own, or else the project's. If there is none, the error is [ErrNoStore].
func (w Workspace) FindForHook(search HookSearch) (Place, []Notice, error) {
	f := newFinder(w)
	place, err := f.forHook(search)
	return place, f.notices, err
}

func (f *finder) forHook(search HookSearch) (Place, error) {
	if search.Memory != "" {
		// The agent's own `cd` must not move the store.
		if inProject := diskpath.From(search.Project, search.Memory); diskpath.Exists(inProject) {
			return f.one(inProject)
		}
		return f.one(search.Memory)
	}
	own, settings := f.claudeStore(search.Project)
	if search.WrittenFile != "" {
		if place, holds := StoreHolding(search.WrittenFile); holds && place.Memory != own.place.Memory {
			return place, nil
		}
	}
	if own.exists {
		return own.place, nil
	}
	places := f.mainStoresOf(search.Project)
	switch {
	case len(places) == 1:
		return places[0], nil
	case len(places) > 1:
		return Place{}, ErrSeveralStores
	case settings.movedOut != nil:
		return Place{}, settings.movedOut
	default:
		return Place{}, ErrNoStore
	}
}

// IsAmbiguous reports whether a hook found no store only because it could not tell which one to trust.
func IsAmbiguous(err error) bool {
	_, movedOut := errors.AsType[*movedOutError](err)
	return movedOut || errors.Is(err, ErrSeveralStores)
}

// mainStoresOf returns the stores of a project that are not subagents'.
func (f *finder) mainStoresOf(project string) []Place {
	_, inGit := WorkTree(project)
	return slices.DeleteFunc(Preferred(f.inProject(project)), func(place Place) bool {
		// Without Git, a store further down belongs to some other project.
		usualFolders := []string{".", "..", "memory", ".claude", ".claude/memory"}
		isFurtherDown := !inGit && !slices.Contains(usualFolders, diskpath.Rel(project, filepath.Dir(place.Memory)))
		return place.Scope == Subagent || isFurtherDown
	})
}
