package validate

import (
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// subIndexes is the set of topics that, like MEMORY.md, are mostly a list of entries for other topics.
var subIndexes = &analysis[map[*parse.File]bool]{compute: findSubIndexes}

func findSubIndexes(p *pass) map[*parse.File]bool {
	const minEntries, maxLinesPerEntry = 2, 3
	found := map[*parse.File]bool{}
	for _, topic := range p.store.Topics {
		entries := 0
		for _, reference := range topic.References {
			if reference.IsEntry {
				entries++
			}
		}
		if entries >= minEntries && textfile.Lines(topic.Body()) <= entries*maxLinesPerEntry {
			found[topic.File] = true
		}
	}
	return found
}
