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
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
)

// logUses appends an answer's notes to the usage log, if there is one.
// It writes once, so that the lines of two runs do not mix.
func (e *exchange) logUses(items []item) {
	if e.Log == "" {
		return
	}
	path, err := e.writablePath(e.Log)
	if err == nil && !e.mayBeLog(path) {
		err = errors.New("a usage log must be a file of its own")
	}
	if err == nil {
		err = atomicfile.Append(path, render.JSONLines(e.usesOf(items)))
	}
	e.reportWrite(e.Log, err)
}

func (e *exchange) usesOf(items []item) []index.Use {
	now := e.Now.UTC()
	// The hash only groups the lines of one event. It is made from nothing that was typed or run.
	task := fnv.New64a()
	task.Write([]byte(e.event.SessionID + e.event.AgentID + now.Format(time.RFC3339Nano)))

	entries := entriesOf(items)
	uses := make([]index.Use, len(items))
	for i, item := range items {
		entry := entries[item.note.Topic]
		uses[i] = index.Use{
			Timestamp: now.Format(time.RFC3339),
			TaskHash:  fmt.Sprintf("%016x", task.Sum64()),
			EntryID:   entry.ID,
			Trigger:   string(e.event.Name),
			Mode:      index.Lazy,
			Tokens:    entry.Tokens,
		}
	}
	return uses
}

// entriesOf returns the table entry of every topic in the items' stores.
func entriesOf(items []item) map[*parse.Topic]index.Entry {
	entries := map[*parse.Topic]index.Entry{}
	for _, item := range items {
		if _, known := entries[item.note.Topic]; known {
			continue
		}
		store := item.note.store.Store
		for i, entry := range index.Build(store, index.Options{Orphans: true, Depth: index.DeclaredOnly}).Entries {
			entries[store.Topics[i]] = entry
		}
	}
	return entries
}

// mayBeLog refuses standard output, a memory file, an index, and anything but a regular file.
func (e *exchange) mayBeLog(path string) bool {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return false
	}
	target := diskpath.Real(path)
	return e.Log != "-" && !markdown.HasExtension(target) && filepath.Base(target) != "index.json"
}
