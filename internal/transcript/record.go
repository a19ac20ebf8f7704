package transcript

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"time"
)

// A record is one line of a transcript, reduced to the fields that we use.
type record struct {
	Type             string `json:"type"`
	Subtype          string `json:"subtype"`
	UUID             string `json:"uuid"`
	SessionID        string `json:"sessionId"`
	AgentID          string `json:"agentId"`
	Timestamp        string `json:"timestamp"`
	Dir              string `json:"cwd"`
	IsMeta           bool   `json:"isMeta"`
	IsSidechain      bool   `json:"isSidechain"`
	IsCompactSummary bool   `json:"isCompactSummary"`
	Origin           origin `json:"origin"`
	Message          struct {
		Content json.RawMessage `json:"content"`
	} `json:"message"`
	Attachment attachment `json:"attachment"`
}

// An origin says who sent a message. Old versions of Claude Code do not record it.
type origin struct {
	Kind string `json:"kind"`
}

func (o origin) isMachine() bool {
	return o.Kind != "" && o.Kind != "human"
}

// An attachment is something that Claude Code added to the conversation between two messages.
type attachment struct {
	Type     string          `json:"type"`
	Content  json.RawMessage `json:"content"`
	Prompt   json.RawMessage `json:"prompt"`
	Mode     string          `json:"commandMode"`
	IsMeta   bool            `json:"isMeta"`
	Origin   origin          `json:"origin"`
	Memories []struct {
		Path string `json:"path"`
	} `json:"memories"`
}

// A block is one part of a message: text, a tool call or a tool's result.
type block struct {
	Type     string          `json:"type"`
	Text     string          `json:"text"`
	ID       string          `json:"id"`
	Name     string          `json:"name"`
	Input    json.RawMessage `json:"input"`
	ResultOf string          `json:"tool_use_id"`
	IsError  bool            `json:"is_error"`
	Content  json.RawMessage `json:"content"`
}

// decodeLeniently reports whether data is valid JSON. A field whose type differs from ours stays empty, because a
// later version of Claude Code may use the same name for something else.
func decodeLeniently[Value any](data []byte, value *Value) bool {
	err := json.Unmarshal(data, value)
	_, onlyWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	return err == nil || onlyWrongType
}

// blocksOf decodes content, which is a string, a list of blocks or a list of strings.
func blocksOf(content json.RawMessage) []block {
	var blocks []block
	var texts []string
	switch {
	case bytes.HasPrefix(content, []byte(`"`)):
		texts = make([]string, 1)
		decodeLeniently(content, &texts[0])
	case bytes.HasPrefix(bytes.TrimLeft(content, "[ \t"), []byte(`"`)):
		decodeLeniently(content, &texts)
	default:
		decodeLeniently(content, &blocks)
	}
	for _, text := range texts {
		blocks = append(blocks, block{Type: "text", Text: text})
	}
	return blocks
}

// textOf joins the text blocks of content.
func textOf(content json.RawMessage) string {
	var texts []string
	for _, part := range blocksOf(content) {
		if part.Type == "text" {
			texts = append(texts, part.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// steps returns the steps of the record, which is on the given line.
func (r *record) steps(line int) []Step {
	var steps []Step
	switch r.Type {
	case "user":
		steps = r.userSteps()
	case "assistant":
		steps = r.assistantSteps()
	case "attachment":
		steps = r.attachmentSteps()
	case "system":
		if r.Subtype == "compact_boundary" {
			steps = []Step{{Kind: Compaction}}
		}
	}
	when := r.time()
	for i := range steps {
		step := &steps[i]
		step.Line = line
		step.RecordID = r.UUID
		step.SessionID = r.SessionID
		step.Time = when
		step.Dir = r.Dir
		step.Subagent = r.IsSidechain
		step.AgentID = r.AgentID
	}
	return steps
}

// time returns the record's time in UTC, or the zero time if the timestamp is invalid or absurd.
func (r *record) time() time.Time {
	const firstYear, lastYear = 2000, 2200
	when, err := time.Parse(time.RFC3339, r.Timestamp)
	if err != nil || when.Year() < firstYear || when.Year() > lastYear {
		return time.Time{}
	}
	return when.UTC()
}

// userSteps reads a record of type "user". Despite the name, most of them carry the results of tools.
func (r *record) userSteps() []Step {
	if r.IsCompactSummary {
		return []Step{{Kind: Compaction}}
	}
	blocks := blocksOf(r.Message.Content)
	var failures []Step
	hasResults := false
	for _, part := range blocks {
		if part.Type != "tool_result" {
			continue
		}
		hasResults = true
		if part.IsError {
			failures = append(failures, Step{Kind: FailedCall, CallID: part.ResultOf, Text: textOf(part.Content)})
		}
	}
	if hasResults {
		return failures
	}
	return r.promptSteps(blocks)
}

// promptSteps returns one Prompt if a person typed some of the blocks, and otherwise nothing.
func (r *record) promptSteps(blocks []block) []Step {
	if r.IsMeta || r.IsSidechain || r.Origin.isMachine() {
		return nil
	}
	text := typedText(blocks)
	if text == "" {
		return nil
	}
	return []Step{{Kind: Prompt, Text: text}}
}

func (r *record) assistantSteps() []Step {
	var steps []Step
	for _, part := range blocksOf(r.Message.Content) {
		switch {
		case part.Type == "text" && part.Text != "":
			steps = append(steps, Step{Kind: Reply, Text: part.Text})
		case part.Type == "tool_use" && part.Name != "":
			steps = append(steps, Step{Kind: ToolCall, CallID: part.ID, Tool: part.Name, Input: part.Input})
		}
	}
	return steps
}

func (r *record) attachmentSteps() []Step {
	attached := r.Attachment
	switch attached.Type {
	case "queued_command":
		isPrompt := attached.Mode == "" || attached.Mode == "prompt"
		if !isPrompt || attached.IsMeta || attached.Origin.isMachine() {
			return nil
		}
		return r.promptSteps(blocksOf(attached.Prompt))
	case "hook_additional_context":
		return []Step{{Kind: HookContext, Text: textOf(attached.Content)}}
	case "relevant_memories":
		recall := Step{Kind: BuiltInRecall}
		for _, memory := range attached.Memories {
			recall.Paths = append(recall.Paths, memory.Path)
		}
		return []Step{recall}
	default:
		return nil
	}
}
