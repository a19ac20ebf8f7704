package parse

import (
	"math"
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/storefile"
)

// Layout describes how one agent arranges and loads its store. The zero value is Claude Code's usual layout.
//
// Patterns are globs in which "**" matches any number of folders. They are matched against
// a file's path from the folder of the index file, such as "SOUL.md" or "skills/**".
type Layout struct {
	// AgentName names the agent for a person, as in "Gemini CLI".
	AgentName string
	// Limit is how much of the index file the agent loads.
	Limit Limit
	// TopicFolder is the folder of the topics, as a path from the folder of the index file, such as
	// "memory" or ".". If it is empty, [Read] works it out from the files that are there.
	TopicFolder string
	// IndexOptional allows a store without an index file. No topic of such a store is an orphan.
	IndexOptional bool
	// IndexIsSearched is true when the agent searches the index file, and does not load it.
	IndexIsSearched bool
	// Generated is true when the agent rewrites the store from other sources, so that an edit would be lost.
	Generated bool
	// DailyNotes is true when the agent searches files that are named by date, such as 2026-03-02.md.
	// They are topics that need no entry.
	DailyNotes bool
	// MemLinks is true when a code span such as `mem:ops/deploy` is a link to a topic.
	MemLinks bool
	// NotTopics matches the agent's own files. They are never topics, even if the index links to them.
	NotTopics []string
	// FoundByAgent matches the topics that the agent finds without an entry in the index.
	FoundByAgent []string
	// AlwaysLoaded matches the topics that the agent loads in every conversation. They need no entry either.
	AlwaysLoaded []string
}

// NoLimit is the value of a field of [Limit] when the agent loads any amount.
const NoLimit = math.MaxInt32

// NeedsEntry reports whether the agent would find a new topic at path only through an entry in the index.
func (s *Store) NeedsEntry(path string) bool {
	return !s.NoIndex && !s.isFoundByAgent(path) && !s.matches(s.Layout.AlwaysLoaded, path)
}

// matches reports whether one of a layout's patterns matches a file.
func (s *Store) matches(patterns []string, file string) bool {
	if len(patterns) == 0 {
		return false
	}
	fromIndex := slashpath.Rel(path.Dir(s.Memory.Path), file)
	if slashpath.Escapes(fromIndex) {
		return false
	}
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, fromIndex)
	})
}

// isFoundByAgent reports whether the agent searches for a file, or is told its name, without the index.
func (s *Store) isFoundByAgent(file string) bool {
	isDailyNote := s.Layout.DailyNotes && storefile.IsDailyNote(file)
	return isDailyNote || s.matches(s.Layout.FoundByAgent, file)
}
