// Package agent describes the coding agents whose memory stores we can read.
//
// Each agent is one [Agent] value, in a file of its own. The value says where the
// agent keeps its stores, how to recognise one, and how package parse should read
// it. To support another agent, add such a file and list its value in [All].
// docs/agents.md gives the same facts to users.
package agent

import "github.com/claude-memories/claude-memories/parse"

// An ID names an agent, as the user types it after --agent.
type ID string

// The agents that we know.
const (
	ClaudeCode ID = "claude-code"
	OpenClaw   ID = "openclaw"
	WorkBuddy  ID = "workbuddy"
	Codex      ID = "codex"
	Gemini     ID = "gemini"
	Serena     ID = "serena"
	Cline      ID = "cline"
	// Plain is no agent, but a store that a person keeps by hand.
	Plain ID = "plain"
)

// An Agent is one agent's conventions. Its paths have forward slashes, and "*" in one matches within a name.
type Agent struct {
	ID ID
	// Layout says how a store is read, and has the agent's name for people.
	// Its IndexOptional says whether a folder of notes without an index file is a store.
	Layout parse.Layout
	// ProjectFolders are the folders of a project in which only this agent keeps a store.
	ProjectFolders []string
	// Home says where the agent keeps the user's private stores. It is zero if there are none.
	Home Home
	// Signs recognise a store in any other folder, such as a backup. Each is a set of names that must all be there.
	Signs [][]string
	// KeepsNoIndex is true if the agent never writes a MEMORY.md, so that a folder with one is Claude Code's first.
	KeepsNoIndex bool
}

// Home is an agent's folder in the user's home folder.
type Home struct {
	// Folder is the folder's name, such as ".codex".
	Folder string
	// Variable is the environment variable that moves the folder.
	Variable string
	// VariableIsParent is true if the variable names the folder above Folder, and not Folder itself.
	VariableIsParent bool
	// Stores are the paths of the stores within the folder.
	Stores []string
}

// unlimited is the limit of an agent that loads its whole index file, or only searches it.
var unlimited = parse.Limit{Lines: parse.NoLimit, Chars: parse.NoLimit}

// All returns every agent. If the signs of several fit a folder, the first of them is assumed.
func All() []*Agent {
	return []*Agent{&claudeCode, &openClaw, &workBuddy, &codex, &gemini, &serena, &cline, &plain}
}

// Get returns the agent with an ID, or nil if there is none.
func Get(id ID) *Agent {
	for _, agent := range All() {
		if agent.ID == id {
			return agent
		}
	}
	return nil
}

// IDs lists the ID of every agent.
func IDs() []ID {
	var ids []ID
	for _, agent := range All() {
		ids = append(ids, agent.ID)
	}
	return ids
}
