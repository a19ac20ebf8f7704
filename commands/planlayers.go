package commands

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/route"
)

// memoryLayerName is what a plan calls the store, or the table that --index names.
const memoryLayerName = "memory"

// baseLayers returns what to plan from, before any of the kernel's layers.
func (r *planRun) baseLayers() ([]route.Layer, error) {
	if r.table != "" && r.memory != "" {
		return nil, hint.Add(errors.New("--index and --memory both say what to plan from"), "give one of them")
	}
	if r.table != "" {
		table, err := readInput(r.invocation, r.table, index.ReadTable)
		return []route.Layer{{Name: memoryLayerName, Table: table}}, err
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
			layers[i].Name = fmt.Sprintf("%s-%d", memoryLayerName, i+1)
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
	global := filepath.Join(r.workspace.Env.Home, ".ai-loadout", "index.json")
	if !filepath.IsAbs(global) || !diskpath.Exists(global) {
		global = ""
	}
	project, err := r.workspace.Nearest(filepath.Join(".claude", "loadout", "index.json"))
	if err != nil {
		r.say("warning: the project layer is left out: %v", err)
	}
	places := []struct{ name, path string }{
		{name: "global", path: global},
		{name: "org", path: r.getenv("AI_LOADOUT_ORG")},
		{name: "project", path: project},
		{name: "session", path: r.getenv("AI_LOADOUT_SESSION")},
	}

	var layers []route.Layer
	for _, place := range places {
		if place.path == "" {
			continue
		}
		table, err := readInput(r.invocation, place.path, index.ReadTable)
		if err != nil {
			r.say("warning: the %s layer is left out: %v", place.name, err)
			continue
		}
		layers = append(layers, route.Layer{Name: place.name, Table: table})
	}
	return layers
}
