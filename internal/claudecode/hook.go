package claudecode

import "strings"

// EventName says why a hook was called.
type EventName string

// The events that we answer.
const (
	UserPromptSubmit EventName = "UserPromptSubmit"
	SessionStart     EventName = "SessionStart"
	PostToolUse      EventName = "PostToolUse"
)

// Source says why a session starts.
type Source string

// Replays reports whether the session starts with its earlier context.
func (s Source) Replays() bool { return s == "resume" || s == "fork" }

// Forgets reports whether the session has just lost its earlier context.
func (s Source) Forgets() bool { return s == "compact" || s == "clear" }

// Event is what a hook reads on standard input.
type Event struct {
	Name      EventName `json:"hook_event_name"`
	SessionID string    `json:"session_id"`
	Dir       string    `json:"cwd"`
	Prompt    string    `json:"prompt"`
	Source    Source    `json:"source"`
	ToolInput struct {
		FilePath string `json:"file_path"`
	} `json:"tool_input"`
}

// IsNotification reports whether the prompt comes from a background task, and not from a person.
func (e Event) IsNotification() bool {
	return strings.HasPrefix(strings.TrimSpace(e.Prompt), "<task-notification>")
}

// Reply is what a hook writes on standard output.
type Reply struct {
	// Context goes to the model.
	Context *Context `json:"hookSpecificOutput,omitempty"`
	// SystemMessage goes to the user only.
	SystemMessage string `json:"systemMessage,omitempty"`
}

// Context is text that a hook adds to the conversation.
type Context struct {
	Event EventName `json:"hookEventName"`
	Text  string    `json:"additionalContext"`
}
