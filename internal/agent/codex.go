package agent

import "github.com/claude-memories/claude-memories/parse"

// Codex generates one store for all of a user's projects. It loads the summary,
// and searches MEMORY.md and the summaries of earlier conversations.
var codex = Agent{
	ID: Codex,
	Layout: parse.Layout{
		AgentName:       "Codex",
		Limit:           unlimited,
		TopicFolder:     ".",
		IndexOptional:   true,
		IndexIsSearched: true,
		Generated:       true,
		AlwaysLoaded:    []string{"memory_summary.md"},
		FoundByAgent:    []string{"**"},
		// These are the inputs from which Codex generates the rest.
		NotTopics: []string{"raw_memories.md", "phase2_workspace_diff.md", "extensions/**"},
	},
	Home:  Home{Folder: ".codex", Variable: "CODEX_HOME", Stores: []string{"memories"}},
	Signs: [][]string{{"memory_summary.md", "rollout_summaries"}, {"memory_summary.md", "raw_memories.md"}},
}
