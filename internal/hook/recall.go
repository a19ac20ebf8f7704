package hook

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/recall"
	"github.com/claude-memories/claude-memories/internal/transcript"
	"github.com/claude-memories/claude-memories/internal/workspace"
)

// recall answers a prompt, a tool call or a failed call with the notes that it needs.
func (e *exchange) recall(ctx context.Context) *ForAgent {
	file := e.calledFile()
	moment, isAboutWork := e.moment(file)
	if !isAboutWork && !strings.HasSuffix(file, ".md") {
		return nil
	}
	memory := newMemory(e.openStores())
	if len(memory.notes) == 0 {
		return nil
	}
	if memory.has(file) { // the agent opens a note by itself, and need not be shown it again
		e.record().claim(file, shown)
		return nil
	}
	if !isAboutWork {
		return nil
	}
	picks := memory.library.Recall(moment)
	if len(picks) == 0 || ctx.Err() != nil { // after the time limit, nobody would see what was recorded as shown
		return nil
	}

	answer := compose(memory, picks, e.record(), e.event.Name == PreToolUse)
	if len(answer.items) == 0 {
		return nil
	}
	e.logUses(answer.items)
	e.boundState()
	if answer.pauses {
		return &ForAgent{Event: e.event.Name, Decision: Deny, Reason: answer.text()}
	}
	return e.addContext(answer.text())
}

func (m memory) has(path string) bool {
	return path != "" && slices.ContainsFunc(m.notes, func(n note) bool { return n.path == path })
}

// moment says what happens in the event. It reports false if that is nothing that a note could be about.
func (e *exchange) moment(calledFile string) (recall.Moment, bool) {
	event := e.event
	switch {
	case event.isPrompt():
		typed, isTyped := transcript.Typed(event.Prompt)
		moment := recall.Moment{Prompt: typed}
		if onlyAgrees(typed) {
			moment.Offer = offerIn(lastReply(event.Transcript))
		}
		return moment, isTyped && !event.Source.isMachine()
	case event.Name == PostToolUseFailure:
		return recall.Moment{Error: e.site(calledFile).withoutRoots(event.Error)}, event.Error != ""
	default:
		input := event.Input
		input.FilePath = calledFile
		return e.site(calledFile).momentOfCall(event.Tool, input)
	}
}

// calledFile returns the real path of the file that a tool is called on, if any.
func (e *exchange) calledFile() string {
	file := e.event.Input.file()
	if file == "" {
		return ""
	}
	return diskpath.Real(diskpath.From(e.Workspace.Abs(e.event.Dir), file))
}

// site knows the project's own work tree, and any other of its work trees that the agent or the called file is in.
func (e *exchange) site(calledFile string) site {
	root := workspace.ProjectOf(e.project)
	var roots []string
	for _, folder := range []string{filepath.Dir(calledFile), e.event.Dir} {
		if !filepath.IsAbs(folder) || folder == root {
			continue
		}
		other, inGit := workspace.WorkTree(folder)
		if inGit && other != root && workspace.MainCheckout(other) == workspace.MainCheckout(root) {
			roots = append(roots, filepath.ToSlash(other))
		}
	}
	return site{roots: append(roots, strings.TrimSuffix(filepath.ToSlash(root), "/"))}
}
