package hook

import (
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// Reply is what a hook writes on standard output. Codex refuses a key that it does not know, so add none lightly.
type Reply struct {
	ForAgent *ForAgent `json:"hookSpecificOutput,omitempty"`
	// ForUser is shown to the person, and not to the agent.
	ForUser string `json:"systemMessage,omitempty"`
}

// ForAgent is the part of a reply that enters the conversation.
type ForAgent struct {
	Event   EventName `json:"hookEventName"`
	Context string    `json:"additionalContext,omitempty"`
	// Decision and Reason are set to pause a call.
	Decision Decision `json:"permissionDecision,omitempty"`
	Reason   string   `json:"permissionDecisionReason,omitempty"`
}

// Decision is a hook's verdict on a tool call.
type Decision string

// Deny is the only decision that is ever given. "allow" would skip the user's permission prompt.
const Deny Decision = "deny"

// Failure returns a reply that tells the user about an error, and adds nothing to the conversation.
func Failure(err error) Reply {
	message := "claude-memories hook: " + err.Error()
	if advice, ok := hint.Of(err); ok {
		message += "; " + textfile.OneLine(advice)
	}
	message = terminal.Line(secret.Hide(message))
	return Reply{ForUser: textfile.Head(message, claudecode.MaxContextChars)}
}
