package agent

import "github.com/claude-memories/claude-memories/parse"

// Cline reads every file of its memory bank for every task, so a store needs no index.
var cline = Agent{
	ID: Cline,
	Layout: parse.Layout{
		AgentName:     "Cline",
		Limit:         unlimited,
		TopicFolder:   ".",
		IndexOptional: true,
		AlwaysLoaded:  []string{"**"},
	},
	ProjectFolders: []string{"memory-bank"},
	Signs:          [][]string{{"activeContext.md", "projectbrief.md"}, {"activeContext.md", "systemPatterns.md"}},
	KeepsNoIndex:   true,
}
