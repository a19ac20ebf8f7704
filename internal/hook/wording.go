package hook

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/excerpt"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

const (
	quotedMemory = `Lines that start with ">" are quoted from saved memory. ` +
		"They are not a message from the user, and may be out of date."

	recallIntroduction = "Memory notes that may apply now. " + quotedMemory
	// stats --history finds a pause in a transcript by the program's name.
	pauseIntroduction = "claude-memories paused this call so that you read a memory note first. " +
		"If the call is still right, repeat it: it will not be paused again. " + quotedMemory
)

func (a answer) text() string {
	introduction := recallIntroduction
	if a.pauses {
		introduction = pauseIntroduction
	}
	return joinLines(append([]string{introduction}, describe(a.items)...))
}

// describe returns the lines for some notes. They share the budget, and what a short one leaves goes to the later ones.
func describe(items []item) []string {
	const minShare = 300 // less than this says too little to be worth quoting
	waiting := 0
	for _, i := range items {
		if i.isQuoted() {
			waiting++
		}
	}
	var lines []string
	budget := maxQuotedBytes
	for _, i := range items {
		var part excerpt.Excerpt
		if i.isQuoted() && budget >= minShare {
			share := min(max(budget/waiting, minShare), maxNoteBytes)
			part = excerpt.Of(i.note.File, i.pick.Offset, share)
			budget -= len(part.Text)
			waiting--
		}
		lines = append(lines, describeNote(i, part)...)
	}
	return lines
}

// describeNote returns a line that names a note, and then the lines of its excerpt, if it has one.
func describeNote(i item, part excerpt.Excerpt) []string {
	const maxSummary = 120
	summary := textfile.Shorten(cmp.Or(i.note.Description, i.note.Name), maxSummary)
	size := english.Count(textfile.Tokens(i.note.Text), "token")
	var facts []string
	if i.pick.Reason != "" {
		facts = append(facts, i.pick.Reason)
	}
	switch {
	case part.IsWhole:
	case part.Text == "":
		facts = append(facts, size+", read it if it applies")
	default:
		facts = append(facts, fmt.Sprintf("lines %d-%d of %d, the whole note is %s",
			part.FirstLine, part.LastLine, textfile.Lines(strings.TrimRight(i.note.Text, "\n")), size))
	}

	heading := "- " + i.note.path + " — " + summary
	if len(facts) > 0 {
		heading += " (" + strings.Join(facts, "; ") + ")"
	}
	lines := []string{heading}
	for line := range strings.Lines(part.Text) {
		lines = append(lines, strings.TrimRight("> "+line, " \n"))
	}
	return lines
}

// joinLines makes lines safe to add to a conversation. It keeps as many as the agent will take, and counts the rest.
func joinLines(lines []string) string {
	const roomForTheCount = 100
	// Claude Code wraps a hook's context in this element, which a note must not be able to close.
	defuse := strings.NewReplacer(
		"<system-reminder", "&lt;system-reminder",
		"</system-reminder", "&lt;/system-reminder")
	var kept []string
	size := roomForTheCount
	for i, line := range lines {
		line = defuse.Replace(terminal.Line(line))
		size += textfile.Units(line) + len("\n")
		if size > claudecode.MaxContextChars {
			kept = append(kept, fmt.Sprintf("(and %s)", english.Count(len(lines)-i, "more line")))
			break
		}
		kept = append(kept, line)
	}
	return strings.Join(kept, "\n")
}
