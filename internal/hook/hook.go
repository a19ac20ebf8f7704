// Package hook answers the events that a coding agent sends to a hook, with the memory that the agent needs next.
//
// Start with [Answer]. A hook must never cost the user a prompt, so nothing here
// returns an error: a failure becomes a message in the reply.
package hook

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
)

// Options are what the hook knows apart from the event. The paths are as the user typed them, and may be empty.
type Options struct {
	Workspace workspace.Workspace
	// Memory names the store. By default the hook finds it.
	Memory string
	// State is the folder that remembers what each conversation has been shown.
	State string
	// Log is the usage log to append to.
	Log string
	// Now is the time of the event.
	Now time.Time
}

// Answer returns the reply to an event, and any notices from the search for a store.
// The reply is zero if there is nothing to say.
func Answer(event claudecode.Event, options Options) (claudecode.Reply, []workspace.Notice) {
	e := exchange{Options: options, event: event}
	e.State = e.fromProject(e.State)
	e.Log = e.fromProject(e.Log)
	lines, err := e.answer()
	if err != nil {
		return Failure(err), e.notices
	}
	reply := claudecode.Reply{Context: contextOf(event.Name, lines)}
	if e.fault != nil {
		reply.SystemMessage = Failure(e.fault).SystemMessage
	}
	return reply, e.notices
}

// An exchange is the work of answering one event.
type exchange struct {
	Options
	event   claudecode.Event
	notices []workspace.Notice
	// fault is the first thing that went wrong without costing the answer.
	fault error
}

func (e *exchange) answer() ([]string, error) {
	respond, err := e.responder()
	if respond == nil {
		return nil, err
	}
	place, found, err := e.findStore()
	if !found {
		return nil, err
	}
	if e.event.Name == claudecode.PostToolUse && !diskpath.Within(place.Root, e.writtenFile()) {
		return nil, nil
	}
	store, err := e.Workspace.Open(place)
	if err != nil {
		return nil, err
	}
	return respond(store), nil
}

// fromProject makes a relative path start at the project's folder, so that the agent's own `cd` does not move it.
func (e *exchange) fromProject(path string) string {
	project := e.Workspace.Env.ProjectDir
	if project == "" || path == "" || path == "-" {
		return path
	}
	return diskpath.From(e.Workspace.Abs(project), path)
}

// findStore returns no error if the project simply has no store.
func (e *exchange) findStore() (place workspace.Place, found bool, err error) {
	search := workspace.HookSearch{
		Project: diskpath.Real(e.Workspace.Abs(cmp.Or(e.Workspace.Env.ProjectDir, e.event.Dir, "."))),
		Memory:  e.Memory,
	}
	if e.event.Name == claudecode.PostToolUse {
		search.WrittenFile = e.writtenFile()
	}
	place, e.notices, err = e.Workspace.FindForHook(search)
	switch {
	case errors.Is(err, workspace.ErrNoStore):
		return place, false, nil
	case e.Memory != "" || !workspace.IsAmbiguous(err):
		return place, err == nil, err
	case e.event.Name == claudecode.SessionStart:
		return place, false, hint.Add(err, "name the store with --memory")
	default: // saying it once a session is enough
		return place, false, nil
	}
}

func (e *exchange) writtenFile() string {
	return diskpath.Real(diskpath.From(e.Workspace.Abs(e.event.Dir), e.event.ToolInput.FilePath))
}

// noteWriteError records that file could not be written. It does nothing if err is nil.
func (e *exchange) noteWriteError(file string, err error) {
	if err != nil && e.fault == nil {
		e.fault = fmt.Errorf("%s cannot be written: %w", file, diskpath.Cause(err))
	}
}
