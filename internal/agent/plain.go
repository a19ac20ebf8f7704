package agent

import "github.com/claude-memories/claude-memories/parse"

// PlainIndexFile is the index of a store that is kept by hand.
const PlainIndexFile = "memory.md"

// A store that is kept by hand is usually imported from CLAUDE.md or AGENTS.md, and then all of its index is loaded.
var plain = Agent{
	ID:     Plain,
	Layout: parse.Layout{AgentName: "plain Markdown", Limit: unlimited, IndexOptional: true},
}
