package recall

import (
	"slices"

	"github.com/claude-memories/claude-memories/internal/trigger"
	"github.com/claude-memories/claude-memories/parse"
)

// byDeclaredTriggers picks the notes whose "commands" or "paths" match the call.
// A trigger that cannot be read matches nothing, and validate reports it.
func (l Library) byDeclaredTriggers(seen observation) []Pick {
	var picks []Pick
	for i, note := range l.notes {
		reason := matchingCommand(note, seen)
		if reason == "" {
			reason = matchingPath(note, seen)
		}
		if reason != "" {
			picks = append(picks, Pick{
				Note:     i,
				Strength: Declared,
				Reason:   reason,
				Pauses:   note.Frontmatter.Pause,
				signal:   declaredSignal,
			})
		}
	}
	return picks
}

func matchingCommand(note *parse.Topic, seen observation) (reason string) {
	if len(seen.commands) == 0 {
		return ""
	}
	for _, written := range note.Frontmatter.Commands {
		command, err := trigger.ParseCommand(written)
		if err == nil && slices.ContainsFunc(seen.commands, command.Matches) {
			return "declares the command " + written
		}
	}
	return ""
}

func matchingPath(note *parse.Topic, seen observation) (reason string) {
	if !seen.Edits {
		return ""
	}
	for _, written := range note.Frontmatter.Paths {
		glob, err := trigger.ParsePath(written)
		if err == nil && glob.Matches(seen.File) {
			return "declares the path " + written
		}
	}
	return ""
}
