package history

import "bytes"

// hookName is in every reason that our hook gives for pausing a tool call.
const hookName = "claude-memories"

// mayMatter reports whether a transcript's line could be a prompt or a use of a topic. It lets the reader skip
// nearly all lines without decoding them. It may accept too much, but must never reject a line that matters.
//
// Two things make the searches cheap. A quote inside a JSON string is escaped, so a word that is directly followed
// by a quote is nearly always a key or a type, and not part of some text. And a search is fastest when it starts
// with a rare byte, so we look for `_use"` rather than for `"tool_use"`.
func mayMatter(line []byte) bool {
	// A record's own type, and the key that marks a tool's result, come before any long text.
	const headSize = 1024
	head := line[:min(len(line), headSize)]
	switch {
	case has(head, `"type":"progress"`):
		return false
	case has(line, `_use_id":`):
		return has(line, "-memories") && has(line, hookName)
	case has(line, `_use"`):
		isReadingTool := has(line, `Read"`) || has(line, `Bash"`)
		return isReadingTool && mayNameTopic(line)
	case has(line, `_context"`), has(line, `_memories"`), has(line, `_command"`):
		return true
	default:
		return has(line, `"user"`)
	}
}

// mayNameTopic looks for the extension of a topic, or for a wildcard that could stand for it.
func mayNameTopic(line []byte) bool {
	return has(line, ".md") || has(line, ".MD") || has(line, "*")
}

func has(line []byte, text string) bool {
	return bytes.Contains(line, []byte(text))
}
