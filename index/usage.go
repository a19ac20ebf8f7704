package index

import (
	"encoding/json"
	"math"
	"strings"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// Use is one line of the kernel's usage log. It records that a task loaded an entry.
type Use struct {
	Timestamp string `json:"timestamp"`
	// TaskHash is the same on all the lines of one task.
	TaskHash string `json:"taskHash"`
	EntryID  string `json:"entryId"`
	// Trigger says what caused the load.
	Trigger string `json:"trigger"`
	Mode    Mode   `json:"mode"`
	Tokens  int    `json:"tokensEst"`
}

// Mode says whether an entry is loaded at once or when it is needed.
type Mode string

// The modes of a load.
const (
	Eager Mode = "eager" // at once
	Lazy  Mode = "lazy"  // when it is needed
)

// ReadUsage reads a usage log. An interrupted write can leave half a line in the log, so ReadUsage skips each line
// that is not a valid use, and returns the numbers of those lines.
// An error completes a sentence that starts with the file's name.
func ReadUsage(data []byte) (uses []Use, skipped []int, err error) {
	text, err := textfile.Decode(string(data))
	if err != nil {
		return nil, nil, err
	}
	lineNumber := 0
	for line := range strings.Lines(text) {
		lineNumber++
		if strings.TrimSpace(line) == "" {
			continue
		}
		use, isValid := parseUse(line)
		if isValid {
			uses = append(uses, use)
		} else {
			skipped = append(skipped, lineNumber)
		}
	}
	return uses, skipped, nil
}

func parseUse(line string) (Use, bool) {
	var use Use
	err := json.Unmarshal([]byte(line), &use)
	return use, err == nil && use.EntryID != "" && use.Tokens >= 0
}

// meanTokensPerTask returns a whole number of tokens, or nil if there are no uses.
func meanTokensPerTask(uses []Use) *float64 {
	if len(uses) == 0 {
		return nil
	}
	tasks := map[string]bool{}
	tokens := 0.0
	for _, use := range uses {
		tasks[use.TaskHash] = true
		tokens += float64(use.Tokens)
	}
	mean := math.Round(tokens / float64(len(tasks)))
	return &mean
}
