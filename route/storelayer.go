package route

import (
	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/parse"
)

// TableLayer returns a store's table as the layer "memory", for when the store itself is not at hand.
func TableLayer(table index.Table) Layer {
	return Layer{Name: "memory", Table: table}
}

// StoreLayer returns a store as the layer "memory", with the table that suits the matcher. It overrides
// options.Orphans, because ranking sees the store's orphans and matching by keywords does not. For keywords
// it also overrides options.Depth, to give the very table that [index.Build] makes by default.
func StoreLayer(store *parse.Store, matcher Matcher, options index.Options) Layer {
	options.Orphans = matcher != Keywords
	if matcher == Keywords {
		options.Depth = index.WholeTopic
	}
	layer := TableLayer(index.Build(store, options))
	layer.Store = store
	return layer
}
