package suggest

import (
	"github.com/claude-memories/claude-memories/internal/compact"
	"github.com/claude-memories/claude-memories/parse"
)

// Compaction moves part of MEMORY.md, word for word, into files that it then links to.
type Compaction struct {
	// Edits is empty if MEMORY.md is not near its limit.
	Edits []parse.Edit
	// Before and After say how much of the limit MEMORY.md uses without the edits and with them.
	Before, After parse.Load
}

// CompactOptions adjust [Compact]. The zero value is the default.
type CompactOptions struct {
	// Limit replaces the load limit of the store's agent.
	Limit parse.Limit
}

// Compact brings a MEMORY.md that uses 80% of its load limit, or more, to under 70%. Finished and old work moves
// first, and rules and the newest work move last.
//
// Before it returns, it parses the result and checks that every line keeps its headings, links, anchors and
// footnotes, and that every topic is still reachable.
// An error completes a sentence that starts with the name of MEMORY.md.
func Compact(store *parse.Store, options CompactOptions) (Compaction, error) {
	result, err := compact.Compact(store, compact.Options{Limit: options.Limit})
	return Compaction(result), err
}
