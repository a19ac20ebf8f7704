package hook

import (
	"errors"
	"fmt"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/hookstate"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/route"
	"github.com/claude-memories/claude-memories/validate"
)

// responder returns the function that gives the lines to add for the event, or nil if the event needs no store.
func (e *exchange) responder() (func(workspace.Store) []string, error) {
	event := e.event
	switch {
	case event.Name == "":
		return nil, errors.New(`standard input has no "hook_event_name"`)
	case event.Name == claudecode.UserPromptSubmit && !event.IsNotification():
		return e.topicsForPrompt, nil
	case event.Name == claudecode.SessionStart && !event.Source.Replays():
		if conversation, ok := e.conversation(); ok && event.Source.Forgets() {
			e.noteWriteError(e.State, conversation.Forget())
		}
		return e.topicsForSession, nil
	case event.Name == claudecode.PostToolUse && markdown.HasExtension(event.ToolInput.FilePath):
		return e.errorsOfWrittenFile, nil
	}
	return nil, nil
}

// conversation returns the state of the event's conversation, and whether any is kept.
func (e *exchange) conversation() (hookstate.Conversation, bool) {
	conversation := hookstate.Conversation{Folder: e.Workspace.Abs(e.State), SessionID: e.event.SessionID}
	return conversation, e.State != "" && e.event.SessionID != ""
}

func plan(store workspace.Store, task string) route.Plan {
	options := index.Options{PathOf: store.OnDisk, Depth: index.DeclaredOnly}
	return route.New(route.StoreLayer(store.Store, route.Ranked, options)).Plan(task, route.Options{})
}

func (e *exchange) topicsForPrompt(store workspace.Store) []string {
	matches := e.unseen(plan(store, e.event.Prompt).OnDemand)
	if e.Log != "" && len(matches) > 0 {
		e.noteWriteError(e.Log, e.logUses(matches))
	}
	return pointers("Memory topics that may help with this prompt; read those that apply:", matches)
}

func (e *exchange) topicsForSession(store workspace.Store) []string {
	var lines []string
	if load := store.Measure(parse.Limit{}); load.IsTruncated() {
		lines = append(lines, fmt.Sprintf("%s is past the load limit, so %s from line %d on are not loaded; "+
			"`claude-memories compact` prints a patch that makes room.",
			store.Place.Memory, english.Count(load.LostLines, "line"), store.Memory.Position(load.Lost.Start).Line))
	}
	if conversation, ok := e.conversation(); ok {
		e.noteWriteError(e.State, conversation.Prune(e.Now, true))
	}
	// No prompt is ever pointed to a core topic, so these need not be remembered.
	core := plan(store, "").Preload
	return append(lines, pointers("Memory topics to read at the start of every session:", core)...)
}

func pointers(introduction string, matches []route.Match) []string {
	if len(matches) == 0 {
		return nil
	}
	lines := []string{introduction}
	for _, match := range matches {
		lines = append(lines, "- "+match.Entry.Path+" — "+match.Entry.Summary)
	}
	return lines
}

// unseen drops the topics that the conversation has already been pointed to, because added context piles up.
func (e *exchange) unseen(matches []route.Match) []route.Match {
	conversation, ok := e.conversation()
	if !ok {
		return matches
	}
	var unseen []route.Match
	for _, match := range matches {
		isNew, err := conversation.Claim(match.Entry.Path)
		e.noteWriteError(e.State, err)
		if isNew {
			unseen = append(unseen, match)
		}
	}
	if len(unseen) > 0 {
		e.noteWriteError(e.State, conversation.Prune(e.Now, false))
	}
	return unseen
}

func (e *exchange) errorsOfWrittenFile(store workspace.Store) []string {
	written := e.writtenFile()
	var lines []string
	for _, finding := range validate.Check(store.Store, validate.Options{}) {
		file := store.OnDisk(finding.Path)
		if finding.Severity == validate.Error && diskpath.Real(file) == written {
			lines = append(lines, fmt.Sprintf("%s:%d: %s [%s]; hint: %s",
				file, finding.Start.Line, finding.Message, finding.Code, finding.Hint))
		}
	}
	if lines == nil {
		return nil
	}
	introduction := "The memory file that you just wrote has " + english.Count(len(lines), "error") + ":"
	return append([]string{introduction}, lines...)
}
