package recall

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/action"
	"github.com/claude-memories/claude-memories/internal/shell"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// Moment is one thing that happens in a conversation: a prompt, a tool call, or a call's failure.
// Only the fields that apply are set.
type Moment struct {
	// Prompt is what a person typed.
	Prompt string
	// Offer is the end of the agent's last reply, for a prompt that only agrees to it.
	Offer string

	// Script is the shell script that the agent runs.
	Script string
	// File is the file that the agent reads or edits, relative to the project and with forward slashes.
	File string
	// Edits is true if the agent changes File.
	Edits bool
	// Skill is the name of the skill that the agent starts.
	Skill string
	// Delegates is true if the agent starts a subagent.
	Delegates bool
	// Purpose is what the agent says of its call: a description, or a subagent's task.
	Purpose string

	// Error is the output of a call that failed.
	Error string
}

// An observation is a moment, with what the signals need to know about it worked out once.
type observation struct {
	Moment
	commands []shell.Command
	// actions are those that the moment performs or asks for.
	actions []action.Action
}

func observe(moment Moment) observation {
	const maxRequestBytes = 4 << 10 // the rest of a longer prompt is a paste
	moment.Prompt = withoutURLs(moment.Prompt)
	seen := observation{Moment: moment}
	if moment.Script != "" {
		seen.commands = shell.Commands(moment.Script)
	}
	for _, command := range seen.commands {
		if performed, isKnown := action.OfCommand(command); isKnown {
			seen.actions = append(seen.actions, performed)
		}
	}
	if moment.Edits {
		seen.actions = append(seen.actions, action.OfEdit(moment.File)...)
	}
	if moment.Delegates {
		seen.actions = append(seen.actions, action.Delegate)
	}
	skill := strings.ReplaceAll(moment.Skill, "_", " ") // or its name would be taken for code
	for _, request := range []string{moment.Prompt, moment.Offer, skill} {
		seen.actions = append(seen.actions, action.RequestedBy(textfile.Head(request, maxRequestBytes))...)
	}
	slices.Sort(seen.actions)
	seen.actions = slices.Compact(seen.actions)
	return seen
}

// withoutURLs drops every URL, because the words in one match notes by accident.
func withoutURLs(text string) string {
	var kept strings.Builder
	for {
		before, after, found := strings.Cut(text, "://")
		if !found {
			return kept.String() + text
		}
		kept.WriteString(strings.TrimRight(before, "abcdefghijklmnopqrstuvwxyz"))
		text = strings.TrimLeftFunc(after, isInURL)
	}
}

func isInURL(r rune) bool {
	return r > ' ' && r < 0x7f && !strings.ContainsRune("\"'`<>", r)
}
