package commands

import (
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"time"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/atomicfile"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/hookstate"
	"github.com/claude-memories/claude-memories/internal/locate"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/route"
	"github.com/claude-memories/claude-memories/validate"
)

// answerer returns what gives the lines to add for the event, or nil if it needs no look at a store.
func (h *hook) answerer() (func(store) []string, error) {
	switch event := h.event; {
	case event.Name == "":
		return nil, errors.New(`standard input has no "hook_event_name"`)
	case event.Name == claudecode.UserPromptSubmit && !event.IsNotification():
		return h.topicsForPrompt, nil
	case event.Name == claudecode.SessionStart && !event.Source.Replays():
		if conversation, ok := h.conversation(); ok && event.Source.Forgets() {
			h.note(h.state, conversation.Forget())
		}
		return h.topicsForSession, nil
	case event.Name == claudecode.PostToolUse && markdown.HasExtension(event.ToolInput.FilePath):
		return h.errorsOfFile, nil
	}
	return nil, nil
}

func (h *hook) conversation() (hookstate.Conversation, bool) {
	return hookstate.Conversation{Folder: h.absolute(h.state), SessionID: h.event.SessionID}, h.state != "" && h.event.SessionID != ""
}

func (h *hook) note(file string, err error) {
	if err != nil {
		h.faults = append(h.faults, fmt.Errorf("%s cannot be written: %w", file, cause(err)))
	}
}

func (h *hook) plan(st store, task string) route.Plan {
	return route.New(memoryLayer(st, route.Ranked, index.Options{PathOf: st.onDisk, Depth: index.DeclaredOnly})).Plan(task, route.Options{})
}

func (h *hook) topicsForPrompt(st store) []string {
	matches := h.unseen(h.plan(st, h.event.Prompt).OnDemand)
	if h.log != "" && len(matches) > 0 {
		h.note(h.log, h.logUses(matches))
	}
	return pointers("Memory topics that may help with this prompt; read those that apply:", matches)
}

func (h *hook) topicsForSession(st store) []string {
	var lines []string
	if load := st.Measure(parse.Limit{}); load.IsTruncated() {
		lines = append(lines, fmt.Sprintf("%s is past the load limit, so %s from line %d on are not loaded; `%s compact` prints a patch that makes room.",
			st.place.Memory, english.Count(load.LostLines, "line"), st.Memory.Position(load.Lost.Start).Line, programName))
	}
	// No prompt is ever pointed to a core topic, so these need not be remembered.
	if conversation, ok := h.conversation(); ok {
		h.note(h.state, conversation.Prune(time.Now(), true))
	}
	return append(lines, pointers("Memory topics to read at the start of every session:", h.plan(st, "").Preload)...)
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

// unseen drops the topics that the conversation has already been pointed to, since added context piles up.
func (h *hook) unseen(matches []route.Match) []route.Match {
	conversation, ok := h.conversation()
	if !ok {
		return matches
	}
	var unseen []route.Match
	for _, match := range matches {
		isNew, err := conversation.Claim(match.Entry.Path)
		if h.note(h.state, err); isNew {
			unseen = append(unseen, match)
		}
	}
	if len(unseen) > 0 {
		h.note(h.state, conversation.Prune(time.Now(), false))
	}
	return unseen
}

// logUses appends in one write, so that the lines of two runs do not mix.
func (h *hook) logUses(matches []route.Match) error {
	now := time.Now().UTC()
	// The time salts the hash: the same prompt twice is two tasks, and a guess at a prompt cannot be checked.
	task := fnv.New64a()
	task.Write([]byte(h.event.SessionID + h.event.Prompt + now.Format(time.RFC3339Nano)))
	uses := make([]index.Use, len(matches))
	for i, match := range matches {
		uses[i] = index.Use{
			Timestamp: now.Format(time.RFC3339), TaskHash: fmt.Sprintf("%016x", task.Sum64()),
			EntryID: match.Entry.ID, Trigger: string(h.event.Name), Mode: match.Mode, Tokens: match.Entry.Tokens,
		}
	}
	path := h.absolute(h.log)
	target := locate.Real(path)
	isOther := h.log == standardStream || markdown.HasExtension(target) || filepath.Base(target) == indexFile
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() || isOther {
		return errors.New("a usage log must be a file of its own")
	}
	return atomicfile.Append(path, render.JSONLines(uses))
}

func (h *hook) editedFile() string {
	return locate.Real(locate.From(h.absolute(h.event.Dir), h.event.ToolInput.FilePath))
}

func (h *hook) errorsOfFile(st store) []string {
	edited := h.editedFile()
	var lines []string
	for _, finding := range validate.Check(st.Store, validate.Options{}) {
		if file := st.onDisk(finding.Path); finding.Severity == validate.Error && locate.Real(file) == edited {
			lines = append(lines, fmt.Sprintf("%s:%d: %s [%s]; hint: %s", file, finding.Start.Line, finding.Message, finding.Code, finding.Hint))
		}
	}
	if lines == nil {
		return nil
	}
	return append([]string{"The memory file that you just wrote has " + english.Count(len(lines), "error") + ":"}, lines...)
}
