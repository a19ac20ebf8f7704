// Package transcript reads Claude Code's transcripts as a stream of steps: prompts, tool calls and the like.
//
// Start with [NewReader] and [Reader.Steps]. A transcript is a JSON Lines file of up to hundreds of megabytes, in a
// format that Claude Code does not document and often changes. The reader therefore keeps only one line in memory,
// ignores records and fields that it does not know, and counts damaged lines instead of failing on them.
package transcript

import (
	"encoding/json"
	"time"
)

// Kind says what happened in a [Step].
type Kind int

// The kinds of step.
const (
	// Prompt is text that a person typed, either between turns or while the agent was working.
	Prompt Kind = iota + 1
	// Reply is text that the agent wrote for the person.
	Reply
	// ToolCall is the agent's request to run a tool.
	ToolCall
	// FailedCall is the error that an earlier ToolCall returned.
	FailedCall
	// Compaction is the point at which a summary replaced the conversation so far.
	Compaction
	// HookContext is text that a hook added to the conversation.
	HookContext
	// BuiltInRecall is a set of notes that Claude Code itself added to the conversation.
	BuiltInRecall
)

// Step is one event of a conversation. One line of a transcript can hold several steps.
type Step struct {
	Kind Kind
	// Line is the number of the transcript's line, starting at 1.
	Line int
	// RecordID identifies the line's record. A forked conversation copies records together with their IDs.
	RecordID string
	// SessionID identifies the conversation. A subagent has the SessionID of the conversation that started it.
	SessionID string
	// Time is in UTC. It is zero if the record has no valid timestamp.
	Time time.Time
	// Dir is the agent's working directory.
	Dir string
	// Subagent reports whether the step belongs to a subagent.
	Subagent bool
	// AgentID tells subagents apart. Old versions of Claude Code leave it empty.
	AgentID string

	// Text is the text of a Prompt, a Reply or a HookContext, or the error of a FailedCall.
	Text string
	// CallID pairs a FailedCall with its ToolCall.
	CallID string
	// Tool is the name of a ToolCall's tool, such as "Bash".
	Tool string
	// Input holds the arguments of a ToolCall, which a hook receives as tool_input.
	// Only the base64 data of an embedded file is left out.
	Input json.RawMessage
	// Paths lists the notes of a BuiltInRecall.
	Paths []string
}
