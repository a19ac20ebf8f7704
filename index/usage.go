package index

import (
	"encoding/json"
	"math"
	"strings"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// Use is one line of the kernel's usage log: an entry that a task loaded.
type Use struct {
	Timestamp string `json:"timestamp"`
	// TaskHash is shared by the lines of one task.
	TaskHash string `json:"taskHash"`
	EntryID  string `json:"entryId"`
	Trigger  string `json:"trigger"`
	Mode     Mode   `json:"mode"`
	Tokens   int    `json:"tokensEst"`
}

// Mode says whether an entry is loaded at once or when it is needed.
type Mode string

// The modes of a load.
const (
	Eager Mode = "eager"
	Lazy  Mode = "lazy"
)

// ReadUsage reads a usage log. A log that is appended to can have torn lines,
// so it skips those that are not a use, and returns their numbers.
// An error completes a sentence that starts with the file's name.
func ReadUsage(data []byte) (uses []Use, skipped []int, err error) {
	text, err := textfile.Decode(string(data))
	if err != nil {
		return nil, nil, err
	}
	for i, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var use Use
		if json.Unmarshal([]byte(line), &use) != nil || use.EntryID == "" || use.Tokens < 0 {
			skipped = append(skipped, i+1)
		} else {
			uses = append(uses, use)
		}
	}
	return uses, skipped, nil
}

func meanTokensPerTask(uses []Use) *float64 {
	if len(uses) == 0 {
		return nil
	}
	tasks, tokens := map[string]bool{}, 0.0
	for _, use := range uses {
		tasks[use.TaskHash] = true
		tokens += float64(use.Tokens)
	}
	return new(math.Round(tokens / float64(len(tasks))))
}
