package hook

import (
	"github.com/claude-memories/claude-memories/internal/hookstate"
)

// A mark is something that has happened to a note in a conversation. Its value is
// put before the note's path in the hook's state, which is a stored format.
type mark string

const (
	// shown means that the agent has had the note's text.
	shown mark = ""
	// mentioned means that the agent has only been told of the note, which can still be shown later.
	mentioned mark = "mentioned:"
	// paused means that the note has paused a call, and will pause no other until the context is compacted.
	paused mark = "paused:"
)

// A record remembers the marks of one conversation.
type record interface {
	has(path string, m mark) bool
	// claim sets a mark. isNew is false if it was set already, and isKept is false if it will be forgotten.
	claim(path string, m mark) (isNew, isKept bool)
}

// noRecord is the record of a hook that has no state. Every note is new to it.
type noRecord struct{}

func (noRecord) has(string, mark) bool           { return false }
func (noRecord) claim(string, mark) (bool, bool) { return true, false }

// A diskRecord keeps its marks in the folder that --state names.
type diskRecord struct {
	hookstate.Conversation
	report func(error)
}

func (r diskRecord) has(path string, m mark) bool { return r.Has(string(m) + path) }

func (r diskRecord) claim(path string, m mark) (isNew, isKept bool) {
	isNew, err := r.Claim(string(m) + path)
	r.report(err)
	return isNew, err == nil
}

// A memoryRecord keeps its marks for as long as a replay runs.
type memoryRecord map[string]bool

func (r memoryRecord) has(path string, m mark) bool { return r[string(m)+path] }

func (r memoryRecord) claim(path string, m mark) (isNew, isKept bool) {
	isNew = !r.has(path, m)
	r[string(m)+path] = true
	return isNew, true
}

// record returns the record of the event's conversation.
func (e *exchange) record() record {
	conversation, hasState := e.conversation()
	if !hasState {
		return noRecord{}
	}
	return diskRecord{Conversation: conversation, report: func(err error) { e.reportWrite(e.State, err) }}
}

// conversation returns the state of the event's conversation. A subagent has a context, and so a state, of its own.
func (e *exchange) conversation() (conversation hookstate.Conversation, hasState bool) {
	if e.State == "" || e.event.SessionID == "" {
		return hookstate.Conversation{}, false
	}
	folder, err := e.writablePath(e.State)
	if err != nil {
		e.reportWrite(e.State, err)
		return hookstate.Conversation{}, false
	}
	id := e.event.SessionID
	if e.event.AgentID != "" {
		id += "\x00" + e.event.AgentID
	}
	return hookstate.Conversation{Folder: folder, SessionID: id}, true
}

// boundState prunes a state that is full. That is otherwise done when a session starts, which not every user sends.
func (e *exchange) boundState() {
	if !e.event.isPrompt() {
		return
	}
	conversation, hasState := e.conversation()
	if hasState && conversation.IsFull() {
		e.reportWrite(e.State, conversation.Prune(e.Now))
	}
}
