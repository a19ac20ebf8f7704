package hook

import (
	"errors"
	"fmt"

	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/recall"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/parse"
)

// maxStoreBytes is about what can be read within the time limit. Past it, the largest topics are left out.
const maxStoreBytes = 48 << 20

// A note is a topic, with the absolute path by which the agent can open it.
type note struct {
	*parse.Topic
	path  string
	store workspace.Store
}

// A memory is the notes of every store that applies to a conversation.
type memory struct {
	notes   []note
	library recall.Library
}

func newMemory(stores []workspace.Store) memory {
	var notes []note
	var topics []*parse.Topic
	isListed := map[string]bool{} // two stores can share a file
	for _, store := range stores {
		for _, topic := range store.Topics {
			path := store.OnDisk(topic.Path)
			if !isListed[path] {
				isListed[path] = true
				notes = append(notes, note{Topic: topic, path: path, store: store})
				topics = append(topics, topic)
			}
		}
	}
	return memory{notes: notes, library: recall.NewLibrary(topics)}
}

// openStores reads every store that applies. One that cannot be read is a fault, and costs only itself.
func (e *exchange) openStores() []workspace.Store {
	var stores []workspace.Store
	for _, place := range e.findStores() {
		store, err := e.open(place)
		if err != nil {
			e.report(err)
			continue
		}
		stores = append(stores, store)
	}
	return stores
}

func (e *exchange) open(place workspace.Place) (workspace.Store, error) {
	return e.Workspace.Open(place, parse.Options{MaxBytes: maxStoreBytes})
}

func (e *exchange) findStores() []workspace.Place {
	if e.Memory != "" {
		return e.findNamedStore()
	}
	conversation := workspace.Conversation{
		Agent:    e.event.sender(),
		Project:  e.project,
		Dir:      e.event.Dir,
		Subagent: e.event.AgentType,
		Thorough: !e.event.isFrequent(),
	}
	if e.Workspace.Agent != nil {
		conversation.Agent = e.Workspace.Agent.ID
	}
	places, notices := e.Workspace.FindForConversation(conversation)
	if len(notices) > 0 && e.event.Name == SessionStart { // saying it once a session is enough
		e.report(fmt.Errorf("%s", notices[0]))
	}
	return places
}

// findNamedStore looks for --memory in the project first, so that the agent's own `cd` does not move it.
func (e *exchange) findNamedStore() []workspace.Place {
	typed := e.Memory
	if inProject := diskpath.From(e.project, typed); diskpath.Exists(inProject) {
		typed = inProject
	}
	anyLayout := e.Workspace
	anyLayout.Agent = nil // here --agent says who sent the event, and not whose store this is
	place, _, err := anyLayout.FindOne(typed)
	if err == nil {
		return []workspace.Place{place}
	}
	if !errors.Is(err, workspace.ErrNoStore) { // having no store yet is no fault
		e.report(err)
	}
	return nil
}
