// Package hook answers the events that a coding agent sends to a hook, with the memory that the agent needs next.
//
// Start with [Answer]. A hook must never cost the user a prompt or a call, so nothing here returns an
// error: a failure becomes a message for the user. Package recall picks the notes. This package finds
// the stores, remembers what a conversation has been shown, and words the reply.
package hook

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/workspace"
)

// Options are what the hook knows apart from the event. The paths are as the user typed them, and may be empty.
type Options struct {
	Workspace workspace.Workspace
	// Memory names the only store to use. By default the hook uses every store that applies.
	Memory string
	// State is the folder that remembers what each conversation has been shown.
	State string
	// Log is the usage log to append to.
	Log string
	// Now is the time of the event.
	Now time.Time
}

// timeLimit is how long the agent is kept waiting at most. A usual answer takes a hundredth of it.
const timeLimit = 1200 * time.Millisecond

// Answer returns the reply to an event. The reply is zero if there is nothing to say.
func Answer(event Event, options Options) Reply {
	if event.Name == "" {
		return Failure(errors.New(`standard input has no "hook_event_name"`))
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	replies := make(chan Reply, 1)
	go func() { replies <- newExchange(event, options).answer(ctx) }()

	var reply Reply
	select {
	case reply = <-replies:
	case <-ctx.Done():
		reply = Failure(errors.New("memory took too long to read, so nothing was recalled"))
	}
	// A fault that lasts would be repeated at every call. The next prompt reports it soon enough.
	if event.isFrequent() {
		reply.ForUser = ""
	}
	return reply
}

// An exchange is the work of answering one event.
type exchange struct {
	Options
	event Event
	// project is the folder in which the agent was started. Unlike the working directory, it never moves.
	project string
	// fault is the first thing that went wrong. It need not cost the answer.
	fault error
}

func newExchange(event Event, options Options) *exchange {
	folder := options.Workspace.Env.ProjectDir
	if folder == "" {
		folder = event.Dir
	}
	return &exchange{Options: options, event: event, project: diskpath.Real(options.Workspace.Abs(folder))}
}

func (e *exchange) answer(ctx context.Context) (reply Reply) {
	defer func() { // this runs in a goroutine, where a panic would end the program with exit code 2
		if cause := recover(); cause != nil {
			reply = Failure(fmt.Errorf("an internal fault: %v", cause))
		}
	}()
	switch e.event.Name {
	case SessionStart, SubagentStart:
		reply.ForAgent = e.addContext(e.startConversation())
	case PostToolUse:
		reply.ForAgent = e.addContext(e.checkWrittenNote())
	case UserPromptSubmit, BeforeAgent, PreToolUse, AfterTool, PostToolUseFailure:
		reply.ForAgent = e.recall(ctx)
	default: // an event that this release does not know needs no answer
	}
	if e.fault != nil {
		reply.ForUser = Failure(e.fault).ForUser
	}
	return reply
}

func (e *exchange) addContext(text string) *ForAgent {
	if text == "" {
		return nil
	}
	return &ForAgent{Event: e.event.Name, Context: text}
}

// report records a fault, unless err is nil or an earlier one is recorded.
func (e *exchange) report(err error) {
	if e.fault == nil {
		e.fault = err
	}
}

// reportWrite is report for an error in writing a file that the user named.
func (e *exchange) reportWrite(typed string, err error) {
	if err != nil {
		e.report(fmt.Errorf("%s cannot be written: %w", typed, diskpath.Cause(err)))
	}
}

var errLeavesProject = errors.New("it leads out of the project through a symbolic link")

// writablePath returns the absolute path of --state or --log. A relative path starts at the
// project's folder, if the agent says which that is, so that the agent's own `cd` does not move it.
func (e *exchange) writablePath(typed string) (string, error) {
	from := e.Workspace
	if from.Env.ProjectDir != "" {
		from.Dir = e.project
	}
	path := from.Abs(typed)
	for _, folder := range []string{e.project, from.Dir} {
		if workspace.LeavesProject(workspace.ProjectOf(folder), path) {
			return "", errLeavesProject
		}
	}
	return path, nil
}
