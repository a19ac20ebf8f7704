package transcript

import (
	"bytes"
	"encoding/json"
)

// transcriptKeys lists pairs of keys that a record of a conversation has, and other JSON seldom does.
var transcriptKeys = [][2]string{
	{"type", "sessionId"},     // Claude Code
	{"type", "message"},       // Claude Code, in old versions and when it prints
	{"type", "payload"},       // Codex
	{"sessionId", "messages"}, // Gemini CLI
	{"role", "content"},       // DeltaMind, and most chat interfaces
}

// Resembles reports whether data starts like the transcript of a conversation with any common agent,
// as JSON Lines or as a JSON array. It serves to tell a user what they gave in place of another file.
func Resembles(data []byte) bool {
	// The first records are often summaries and other bookkeeping.
	const mostRecords = 50
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte(byteOrderMark)))
	decoder := json.NewDecoder(bytes.NewReader(data))
	if bytes.HasPrefix(data, []byte("[")) {
		_, _ = decoder.Token() // it is that bracket
	}
	for range mostRecords {
		var fields map[string]json.RawMessage
		err := decoder.Decode(&fields)
		if err != nil {
			return false
		}
		for _, pair := range transcriptKeys {
			if fields[pair[0]] != nil && fields[pair[1]] != nil {
				return true
			}
		}
	}
	return false
}
