package hook

import (
	"fmt"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// Failure returns a reply that tells the user about an error, and adds nothing to the conversation.
func Failure(err error) claudecode.Reply {
	message := "claude-memories hook: " + err.Error()
	if advice, ok := hint.Of(err); ok {
		message += "; " + textfile.OneLine(advice)
	}
	message = terminal.Line(secret.Hide(message))
	return claudecode.Reply{SystemMessage: textfile.Head(message, claudecode.MaxContextChars)}
}

// contextOf keeps as many whole lines as Claude Code will take, and counts the rest.
func contextOf(event claudecode.EventName, lines []string) *claudecode.Context {
	if len(lines) == 0 {
		return nil
	}
	for i, line := range lines {
		lines[i] = terminal.Line(line)
	}
	if fit := linesThatFit(lines); fit < len(lines) {
		lines = append(lines[:fit], fmt.Sprintf("(and %d more)", len(lines)-fit))
	}
	return &claudecode.Context{Event: event, Text: strings.Join(lines, "\n")}
}

func linesThatFit(lines []string) int {
	const roomForTheCount = 100
	size := roomForTheCount
	for i, line := range lines {
		size += textfile.Units(line) + len("\n")
		if size > claudecode.MaxContextChars {
			return i
		}
	}
	return len(lines)
}
