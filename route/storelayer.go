package route

import (
	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/parse"
)

// StoreLayer returns a store as the layer "memory", with the table that suits the matcher. Ranking also sees
// the store's orphans. Matching by keywords gets the very table that [index.Build] makes by default.
func StoreLayer(store *parse.Store, matcher Matcher, options index.Options) Layer {
	options.Orphans = matcher != Keywords
	if matcher == Keywords {
		options.Depth = index.WholeTopic
	}
	return Layer{Name: "memory", Table: index.Build(store, options), Store: store}
}
