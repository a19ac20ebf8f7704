package agent

import "github.com/claude-memories/claude-memories/parse"

// WorkBuddy keeps MEMORY.md beside daily notes, which it never lists. We know of no load limit, so none is checked.
var workBuddy = Agent{
	ID: WorkBuddy,
	Layout: parse.Layout{
		AgentName:     "WorkBuddy",
		Limit:         unlimited,
		IndexOptional: true,
		DailyNotes:    true,
		NotTopics:     []string{"automations/**"},
	},
	ProjectFolders: []string{".workbuddy/memory"},
}
