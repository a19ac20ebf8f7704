package hook

import (
	"fmt"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/recall"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/parse"
)

// startConversation returns what a new context needs: the core notes, and a warning if an index is cut short.
func (e *exchange) startConversation() string {
	if e.event.Source.keepsContext() {
		return ""
	}
	e.tidyState()
	stores := e.openStores()
	var lines []string
	if e.event.Name == SessionStart { // a subagent is not given the index
		lines = truncationWarnings(stores)
	}
	var core []item
	for _, n := range newMemory(stores).notes {
		if n.Frontmatter.Priority == parse.Core {
			core = append(core, item{note: n, pick: recall.Pick{Strength: recall.Declared}})
		}
	}
	if len(core) > 0 {
		lines = append(lines, "Memory notes that apply to every conversation. "+quotedMemory)
		lines = append(lines, describe(core)...)
	}
	return joinLines(lines)
}

// tidyState forgets what a conversation was shown if it has lost its context, and drops the marks of old ones.
func (e *exchange) tidyState() {
	conversation, hasState := e.conversation()
	if !hasState {
		return
	}
	if e.event.Source.losesContext() {
		e.reportWrite(e.State, conversation.Forget())
	}
	e.reportWrite(e.State, conversation.Prune(e.Now))
}

func truncationWarnings(stores []workspace.Store) []string {
	var warnings []string
	for _, store := range stores {
		load := store.Measure(parse.Limit{})
		if !load.IsTruncated() {
			continue
		}
		warnings = append(warnings, fmt.Sprintf(
			"%s is past the load limit, so %s from line %d on are not loaded; %s prints a patch that makes room.",
			store.Place.Memory, english.Count(load.LostLines, "line"), store.Memory.Position(load.Lost.Start).Line,
			"`claude-memories compact`"))
	}
	return warnings
}
