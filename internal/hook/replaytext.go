package hook

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/terminal"
)

// Text shows a replay to a person. transcript names the file that was replayed, and shown spells a path.
func (r Replay) Text(transcript string, shown func(path string) string) string {
	var lines []string
	notes := 0
	for _, step := range r.Steps {
		lines = append(lines, fmt.Sprintf("%s:%d: %s: %s", transcript, step.Line, step.label(), step.Text))
		for _, n := range step.Notes {
			notes++
			line := "  " + shown(n.Path) + " — " + n.Reason
			if !n.Quoted {
				line += " (a weak match, so only mentioned)"
			}
			lines = append(lines, line)
		}
		lines = append(lines, "")
	}
	lines = append(lines, fmt.Sprintf("%s recalled in %s and %s.",
		english.Count(notes, "note"), english.Count(r.Prompts, "prompt"), english.Count(r.Calls, "tool call")))
	for i, line := range lines {
		lines[i] = terminal.Line(line)
	}
	return strings.Join(lines, "\n") + "\n"
}

func (s ReplayedStep) label() string {
	label := cmp.Or(s.Tool, string(s.Kind))
	if s.Subagent {
		label += " in a subagent"
	}
	if s.Paused {
		label += ", paused"
	}
	return label
}
