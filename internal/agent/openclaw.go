package agent

import "github.com/claude-memories/claude-memories/parse"

// OpenClaw's store is its whole workspace. It loads MEMORY.md together with its start-up files, such
// as SOUL.md, and searches every note under memory/, so none of those needs an entry.
var openClaw = Agent{
	ID: OpenClaw,
	Layout: parse.Layout{
		AgentName:     "OpenClaw",
		Limit:         parse.Limit{Lines: parse.NoLimit, Chars: 20_000},
		TopicFolder:   "memory",
		IndexOptional: true,
		DailyNotes:    true,
		FoundByAgent:  []string{"memory/**"},
		NotTopics: []string{
			"AGENTS.md", "BOOT.md", "BOOTSTRAP.md", "DREAMS.md", "HEARTBEAT.md",
			"IDENTITY.md", "SOUL.md", "TOOLS.md", "USER.md", "skills/**",
		},
	},
	Home: Home{Folder: ".openclaw", Variable: "OPENCLAW_STATE_DIR", Stores: []string{"workspace", "workspace-*"}},
	// Many projects have an AGENTS.md or a SOUL.md for other reasons, so one name is not enough.
	Signs: [][]string{
		{"SOUL.md", "AGENTS.md"}, {"SOUL.md", "USER.md"}, {"SOUL.md", "IDENTITY.md"}, {"SOUL.md", "memory"},
		{"HEARTBEAT.md", "AGENTS.md"},
	},
}
