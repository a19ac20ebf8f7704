package agent

import "github.com/claude-memories/claude-memories/parse"

// Gemini CLI keeps a private store for each project. It loads all of MEMORY.md, whose links are absolute paths.
var gemini = Agent{
	ID: Gemini,
	Layout: parse.Layout{
		AgentName: "Gemini CLI",
		Limit:     unlimited,
		NotTopics: []string{"GEMINI.md", "skills/**"},
	},
	Home: Home{
		Folder:           ".gemini",
		Variable:         "GEMINI_CLI_HOME",
		VariableIsParent: true,
		Stores:           []string{"tmp/*/memory"},
	},
}
