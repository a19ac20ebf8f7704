package hook

import (
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"time"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/atomicfile"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/route"
)

// logUses appends to the usage log in one write, so that the lines of two runs do not mix.
func (e *exchange) logUses(matches []route.Match) error {
	path := e.Workspace.Abs(e.Log)
	if e.Log == "-" || !mayBeLog(path) {
		return errors.New("a usage log must be a file of its own")
	}
	now := e.Now.UTC()
	// The time salts the hash: the same prompt twice is two tasks, and a guess at a prompt cannot be checked.
	task := fnv.New64a()
	task.Write([]byte(e.event.SessionID + e.event.Prompt + now.Format(time.RFC3339Nano)))
	uses := make([]index.Use, len(matches))
	for i, match := range matches {
		uses[i] = index.Use{
			Timestamp: now.Format(time.RFC3339),
			TaskHash:  fmt.Sprintf("%016x", task.Sum64()),
			EntryID:   match.Entry.ID,
			Trigger:   string(e.event.Name),
			Mode:      match.Mode,
			Tokens:    match.Entry.Tokens,
		}
	}
	return atomicfile.Append(path, render.JSONLines(uses))
}

// mayBeLog refuses a memory file, an index, and anything but a regular file.
func mayBeLog(path string) bool {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return false
	}
	target := diskpath.Real(path)
	return !markdown.HasExtension(target) && filepath.Base(target) != "index.json"
}
