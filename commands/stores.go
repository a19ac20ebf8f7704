package commands

import (
	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/render"
)

// memoryFlag names the store, for a command whose operands are something else.
func memoryFlag(path *string) cli.Flag {
	return pathFlag("memory", "use the store at `PATH`", path)
}

// openAll reads every store at the typed paths. With no paths, it reads those that are found by default.
func (inv *invocation) openAll(typed []string) ([]workspace.Store, error) {
	places, notices, err := inv.workspace.FindAll(typed)
	inv.sayNotices(notices)
	if err != nil {
		return nil, err
	}
	stores := make([]workspace.Store, len(places))
	for i, place := range places {
		stores[i], err = inv.open(place)
		if err != nil {
			return nil, err
		}
	}
	return stores, nil
}

// openOperand reads the store that the command's only operand names, or else the one that is found by default.
func (inv *invocation) openOperand() (workspace.Store, error) {
	typed, err := inv.oneOperand("PATH")
	if err != nil {
		return workspace.Store{}, err
	}
	return inv.openOne(typed)
}

// openOne reads the store at the typed path. If that is empty, it reads the one that is found by default.
func (inv *invocation) openOne(typed string) (workspace.Store, error) {
	place, err := inv.findOne(typed)
	if err != nil {
		return workspace.Store{}, err
	}
	return inv.open(place)
}

func (inv *invocation) findOne(typed string) (workspace.Place, error) {
	place, notices, err := inv.workspace.FindOne(typed)
	inv.sayNotices(notices)
	return place, err
}

// open reads the store at a place.
func (inv *invocation) open(place workspace.Place) (workspace.Store, error) {
	return inv.workspace.Open(place)
}

// source returns a store for rendering, with its paths relative to the working directory.
func (inv *invocation) source(store workspace.Store) render.Source {
	return sourceFrom(inv.workspace.Dir, store)
}

// sourceFrom returns a store for rendering, with its paths relative to folder.
func sourceFrom(folder string, store workspace.Store) render.Source {
	return render.Source{Store: store.Store, PathOf: store.PathsFrom(folder)}
}
