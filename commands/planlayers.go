package commands

import (
	"errors"
	"fmt"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/route"
)

// baseLayers returns what to plan from, before any of the kernel's layers.
func (r *planRun) baseLayers() ([]route.Layer, error) {
	if r.table != "" && r.memory != "" {
		return nil, hint.Add(errors.New("--index and --memory both say what to plan from"), "give one of them")
	}
	if r.table != "" {
		table, err := readInput(r.invocation, r.table, index.ReadTable)
		return []route.Layer{route.TableLayer(table)}, err
	}

	stores, err := r.openStores()
	storeIsOptional := r.layers && r.memory == ""
	if errors.Is(err, workspace.ErrNoStore) && storeIsOptional {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	layers := make([]route.Layer, len(stores))
	for i, store := range stores {
		isFirst := i == 0
		layers[i] = route.StoreLayer(store.Store, r.options.Matcher, r.tableOptions(store, isFirst))
		if !isFirst {
			layers[i].Name += fmt.Sprintf("-%d", i+1)
			layers[i].Additive = true
		}
	}
	return layers, nil
}

// tableOptions says how to spell a store's paths, and how much work to spend on keywords, which ranking does not use.
func (r *planRun) tableOptions(store workspace.Store, isFirst bool) index.Options {
	switch {
	case r.format == formatText:
		shown := func(path string) string { return r.workspace.Shown(store.OnDisk(path)) }
		return index.Options{Depth: index.DeclaredOnly, PathOf: shown}
	case isFirst: // paths are from the folder of its MEMORY.md, as in its index.json
		return index.Options{Depth: index.NameAndDescription}
	default:
		return index.Options{Depth: index.NameAndDescription, PathOf: store.OnDisk}
	}
}

// kernelLayers reads the places where the kernel looks. Like the kernel, it goes on without a layer that is broken.
func (r *planRun) kernelLayers() []route.Layer {
	places, err := r.workspace.KernelLayers(r.getenv)
	if err != nil {
		r.say("warning: %v", err)
	}
	var layers []route.Layer
	for _, place := range places {
		table, err := readInput(r.invocation, place.Path, index.ReadTable)
		if err != nil {
			r.say("warning: the %s layer is left out: %v", place.Name, err)
			continue
		}
		layers = append(layers, route.Layer{Name: place.Name, Table: table})
	}
	return layers
}
