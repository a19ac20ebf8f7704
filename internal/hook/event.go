package hook

import (
	"encoding/json"

	"github.com/claude-memories/claude-memories/internal/agent"
)

// EventName says why a hook was called.
type EventName string

// The events that are answered. Claude Code and Codex share the first group.
const (
	SessionStart       EventName = "SessionStart"
	SubagentStart      EventName = "SubagentStart"
	UserPromptSubmit   EventName = "UserPromptSubmit"
	PreToolUse         EventName = "PreToolUse"
	PostToolUse        EventName = "PostToolUse"
	PostToolUseFailure EventName = "PostToolUseFailure"

	// BeforeAgent is Gemini CLI's event for a prompt.
	BeforeAgent EventName = "BeforeAgent"
	// AfterTool is Gemini CLI's only event that can add context to a tool call.
	AfterTool EventName = "AfterTool"
)

// Event is what a hook reads on standard input. Each event has only some of these fields.
type Event struct {
	Name      EventName `json:"hook_event_name"`
	SessionID string    `json:"session_id"`
	// Dir is the agent's working directory, which follows it into a worktree.
	Dir        string `json:"cwd"`
	Transcript string `json:"transcript_path"`
	Source     Source `json:"source"`
	// TurnID is sent only by Codex.
	TurnID string `json:"turn_id"`
	// AgentID and AgentType are set in a subagent's events.
	AgentID   string `json:"agent_id"`
	AgentType string `json:"agent_type"`

	Prompt string    `json:"prompt"`
	Tool   string    `json:"tool_name"`
	Input  ToolInput `json:"tool_input"`
	// Error is the output of a call that failed.
	Error string `json:"error"`
}

// sender guesses which agent sent an event. The flag --agent says so for certain.
func (e Event) sender() agent.ID {
	switch {
	case e.Name == BeforeAgent || e.Name == AfterTool:
		return agent.Gemini
	case e.TurnID != "":
		return agent.Codex
	default:
		return agent.ClaudeCode
	}
}

func (e Event) isPrompt() bool { return e.Name == UserPromptSubmit || e.Name == BeforeAgent }

// isFrequent reports whether the event comes with every tool call, and so must be quick and quiet.
func (e Event) isFrequent() bool { return !e.isPrompt() && e.Name != SessionStart }

// Source says why a session starts, or who sent a prompt.
type Source string

// keepsContext reports whether a session starts with all that it was told before.
func (s Source) keepsContext() bool { return s == "resume" || s == "fork" }

// losesContext reports whether a session has just lost what it was told before.
func (s Source) losesContext() bool { return s == "compact" || s == "clear" }

// isMachine reports whether a prompt was sent by a timer or by the agent itself.
func (s Source) isMachine() bool {
	return s == "system" || s == "loop_wakeup" || s == "schedule_wakeup" || s == "poll_event"
}

// ToolInput is the arguments of a tool call that say what the call is about.
type ToolInput struct {
	Command      string `json:"command"`
	Description  string `json:"description"`
	FilePath     string `json:"file_path"`
	NotebookPath string `json:"notebook_path"`
	// Prompt is a subagent's task.
	Prompt string `json:"prompt"`
	Skill  string `json:"skill"`
}

// UnmarshalJSON passes over an argument of another type, since any tool may use these names for something else.
func (t *ToolInput) UnmarshalJSON(data []byte) error {
	type withoutThisMethod ToolInput
	_ = json.Unmarshal(data, (*withoutThisMethod)(t)) // it still fills every field that it can
	return nil
}
