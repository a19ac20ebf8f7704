package agent

import "github.com/claude-memories/claude-memories/parse"

// Serena gives the agent the name of every note, so a store needs no index. A link is a code span such as `mem:name`.
var serena = Agent{
	ID: Serena,
	Layout: parse.Layout{
		AgentName:     "Serena",
		Limit:         unlimited,
		TopicFolder:   ".",
		IndexOptional: true,
		MemLinks:      true,
		FoundByAgent:  []string{"**"},
	},
	ProjectFolders: []string{".serena/memories"},
	Home:           Home{Folder: ".serena", Variable: "SERENA_HOME", Stores: []string{"memories"}},
}
