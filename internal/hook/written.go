package hook

import (
	"fmt"
	"slices"

	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/validate"
)

// worthSaying lists the warnings that the agent should hear of at once, beside every error.
var worthSaying = []validate.Code{orphan, "BAD_TRIGGER"}

const orphan validate.Code = "ORPHAN_TOPIC_FILE"

// checkWrittenNote returns what is wrong with a memory file that the agent has just written.
func (e *exchange) checkWrittenNote() string {
	file := e.calledFile()
	if !markdown.HasExtension(file) {
		return ""
	}
	place, found := e.storeHolding(file)
	if !found {
		return ""
	}
	store, err := e.open(place)
	if err != nil {
		return joinLines([]string{"The memory store that you just wrote to cannot be read: " + err.Error()})
	}

	var lines []string
	for _, finding := range validate.Check(store.Store, validate.Options{}) {
		matters := finding.Severity == validate.Error || slices.Contains(worthSaying, finding.Code)
		if matters && diskpath.Real(store.OnDisk(finding.Path)) == file {
			lines = append(lines, describeFinding(store, finding))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return joinLines(append([]string{"The memory file that you just wrote needs attention:"}, lines...))
}

// storeHolding prefers a store of the conversation, which knows its project, to one that the file's path alone shows.
func (e *exchange) storeHolding(file string) (workspace.Place, bool) {
	byPath, found := workspace.StoreHolding(file)
	for _, place := range e.findStores() {
		isSame := found && place.Memory == byPath.Memory
		mayReferToIt := !found && diskpath.Within(place.Root, file)
		if isSame || mayReferToIt {
			return place, true
		}
	}
	return byPath, found && e.Memory == ""
}

func describeFinding(store workspace.Store, finding validate.Finding) string {
	path := store.OnDisk(finding.Path)
	if finding.Code == orphan {
		return fmt.Sprintf("%s has no entry in %s yet, so later conversations will not know of it [%s]; hint: %s",
			path, store.Place.Memory, finding.Code, finding.Hint)
	}
	return fmt.Sprintf("%s:%d: %s [%s]; hint: %s",
		path, finding.Start.Line, finding.Message, finding.Code, finding.Hint)
}
