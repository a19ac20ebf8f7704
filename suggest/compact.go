package suggest

import (
	"github.com/claude-memories/claude-memories/internal/compact"
	"github.com/claude-memories/claude-memories/internal/naming"
	"github.com/claude-memories/claude-memories/parse"
)

// Compaction moves part of MEMORY.md, word for word, into files that it then links to.
type Compaction struct {
	// Edits is empty if MEMORY.md is not near its limit.
	Edits         []parse.Edit
	Before, After parse.Load
}

// CompactOptions adjust [Compact]. The zero value is the default.
type CompactOptions struct {
	Limit parse.Limit
}

// Compact brings MEMORY.md to 80% of the limit. It checks on the result that
// every line survives and that every topic is still reachable.
// An error completes a sentence that starts with the name of MEMORY.md.
func Compact(store *parse.Store, options CompactOptions) (Compaction, error) {
	result, err := compact.Compact(store, compact.Options{Limit: options.Limit, NameWords: naming.FileWords})
	return Compaction(result), err
}
