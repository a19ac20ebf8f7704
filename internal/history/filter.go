package history

import (
	"bytes"
	"path"
	"strings"
)

// pauseNotice opens the reason that our hook gives for pausing a tool call.
const pauseNotice = "claude-memories paused this call"

// A lineFilter picks the lines of one transcript that are worth decoding, which is slow.
// It may accept too much, but must never reject a line that matters.
//
// Two things make its searches cheap. A quote inside a JSON string is escaped, so a word that is directly followed
// by a quote is nearly always a key or a type, and not part of some text. And a search is fastest when it starts
// with a rare byte, so we look for `_use"` rather than for `"tool_use"`.
type lineFilter struct {
	topics *finder
	// awaitsResult holds the IDs of the calls that read a topic, until their results come.
	awaitsResult map[string]bool
}

// mayMatter reports whether a line could be a prompt, a use of a topic, or the failure of such a use.
func (f lineFilter) mayMatter(line []byte) bool {
	// A record's type and role come before any long text. Missing them there costs only time.
	const headSize = 640
	head := line[:min(len(line), headSize)]
	if has(head, `_progress"`) && has(head, `"type":"progress"`) {
		return false
	}
	_, afterKey, isResult := bytes.Cut(line, []byte(`_use_id":`))
	switch {
	case isResult:
		return f.isFailedRead(line, firstString(afterKey)) || mayBePause(line)
	case has(line, `_use"`):
		return f.topics.mayReadTopic(line)
	case has(head, `"role":"assistant"`):
		return false
	case has(line, `_context"`), has(line, `_memories"`), has(line, `_command"`):
		return true
	default:
		isTyped := !has(head, `"isSidechain":true`) && !has(head, `"isMeta":true`)
		return isTyped && has(line, `"user"`)
	}
}

// isFailedRead reports whether a tool's result is an error, and answers a call that read a topic.
func (f lineFilter) isFailedRead(line, callID []byte) bool {
	if !f.awaitsResult[string(callID)] {
		return false
	}
	delete(f.awaitsResult, string(callID))
	_, value, found := bytes.Cut(line, []byte(`_error":`))
	return found && bytes.HasPrefix(bytes.TrimSpace(value), []byte("true"))
}

// firstString returns the text between the first two quotes.
func firstString(text []byte) []byte {
	_, text, _ = bytes.Cut(text, []byte(`"`))
	text, _, _ = bytes.Cut(text, []byte(`"`))
	return text
}

// mayBePause looks for our hook's notice, which comes near the start of a tool's result.
func mayBePause(line []byte) bool {
	const headSize = 2048
	head := line[:min(len(line), headSize)]
	return has(head, "-memories") && has(head, pauseNotice)
}

// mayReadTopic reports whether a line could hold a tool call that reads a topic.
func (f *finder) mayReadTopic(line []byte) bool {
	isShell := has(line, `Bash"`)
	if !isShell && !has(line, `Read"`) {
		return false
	}
	if isShell && has(line, "*") {
		return true
	}
	return f.mayNameTopic(line, ".md") || f.mayNameTopic(line, ".MD")
}

// mayNameTopic looks for a file name with the extension that ends in the same word as some topic's name. It compares
// only that word, because JSON and the shell each have their own ways to escape the rest.
func (f *finder) mayNameTopic(line []byte, extension string) bool {
	for {
		before, after, found := bytes.Cut(line, []byte(extension))
		if !found {
			return false
		}
		beforeWord := bytes.TrimRight(before, asciiLetters)
		word := before[len(beforeWord):]
		// An escape such as \u00e9 ends in letters that are not the name's own.
		mayBeEscape := has(before[max(0, len(beforeWord)-len(`\u0000`)):], `\u`)
		if mayBeEscape || f.isLastWord[string(word)] {
			return true
		}
		line = after
	}
}

const asciiLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// lastWord returns the ASCII letters that come just before a file's extension. There may be none.
func lastWord(file string) string {
	stem := strings.TrimSuffix(file, path.Ext(file))
	return stem[len(strings.TrimRight(stem, asciiLetters)):]
}

// mayBeByAgent reports whether a line could be a reply or a tool call.
func mayBeByAgent(line []byte) bool {
	return has(line, `"assistant"`)
}

func has(line []byte, text string) bool {
	return bytes.Contains(line, []byte(text))
}
