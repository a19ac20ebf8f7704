package history

import "bytes"

// pauseNotice opens the reason that our hook gives for pausing a tool call.
const pauseNotice = "claude-memories paused this call"

// mayMatter reports whether a transcript's line could be a prompt or a use of a topic. It lets the reader skip
// nearly all lines without decoding them. It may accept too much, but must never reject a line that matters.
//
// Two things make the searches cheap. A quote inside a JSON string is escaped, so a word that is directly followed
// by a quote is nearly always a key or a type, and not part of some text. And a search is fastest when it starts
// with a rare byte, so we look for `_use"` rather than for `"tool_use"`.
func mayMatter(line []byte) bool {
	// A record's type, its role and the start of its content come before any long text.
	const headSize = 2048
	head := line[:min(len(line), headSize)]
	switch {
	case has(head, `gress"`) && has(head, `"type":"progress"`):
		return false
	case has(line, `_use_id":`):
		return has(head, "-memories") && has(head, pauseNotice)
	case has(line, `_use"`):
		isReadingTool := has(line, `Read"`) || has(line, `Bash"`)
		return isReadingTool && mayNameTopic(line)
	case has(head, `"role":"assistant"`):
		return false
	case has(line, `_context"`), has(line, `_memories"`), has(line, `_command"`):
		return true
	default:
		isTyped := !has(head, `"isSidechain":true`) && !has(head, `"isMeta":true`)
		return isTyped && has(line, `"user"`)
	}
}

// mayNameTopic looks for the extension of a topic, or for a wildcard that could stand for it.
func mayNameTopic(line []byte) bool {
	return has(line, ".md") || has(line, ".MD") || has(line, "*")
}

// mayBeByAgent reports whether a line could be a reply or a tool call.
func mayBeByAgent(line []byte) bool {
	return has(line, `"assistant"`)
}

func has(line []byte, text string) bool {
	return bytes.Contains(line, []byte(text))
}
