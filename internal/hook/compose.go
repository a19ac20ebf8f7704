package hook

import (
	"slices"

	"github.com/claude-memories/claude-memories/internal/recall"
)

// The budget of one answer. Whatever a hook adds stays in the agent's context for the rest of the conversation.
const (
	maxNotes = 6
	// maxQuotedBytes is shared by the notes of an answer, and is about 1,000 tokens.
	maxQuotedBytes = 4000
	// maxNoteBytes is the most that one note may take, even when it comes alone.
	maxNoteBytes = 1600
)

// An answer is the notes that one event gets.
type answer struct {
	items []item
	// pauses is true if the call must wait until the agent has read the notes.
	pauses bool
}

// An item is one note of an answer.
type item struct {
	note note
	pick recall.Pick
}

// isQuoted reports whether an item comes with its text. A weak match is only mentioned, which costs one line.
func (i item) isQuoted() bool { return i.pick.Strength > recall.Possible }

// compose keeps the picks that are new to a conversation, and records them. A pick
// that does not fit is not recorded, so a later moment can still bring it up.
func compose(m memory, picks []recall.Pick, r record, mayPause bool) answer {
	var a answer
	// The notes that pause come first, so that there is always room for them.
	isPausing := func(pick recall.Pick) bool { return mayPause && pick.Pauses }
	others := slices.DeleteFunc(slices.Clone(picks), isPausing)
	pausing := slices.DeleteFunc(slices.Clone(picks), func(pick recall.Pick) bool { return !isPausing(pick) })
	for _, pick := range slices.Concat(pausing, others) {
		if len(a.items) == maxNotes {
			break
		}
		candidate := item{note: m.notes[pick.Note], pick: pick}
		pausesNow := isPausing(pick) && claimPause(candidate, r)
		isNew := claim(candidate, r)
		if isNew || pausesNow {
			a.items = append(a.items, candidate)
			a.pauses = a.pauses || pausesNow
		}
	}
	return a
}

// claimPause reports whether a note may pause this call. If that could not be recorded, it would pause every retry too.
func claimPause(i item, r record) bool {
	isNew, isKept := r.claim(i.note.path, paused)
	return isNew && isKept
}

// claim records an item, and reports whether it tells the conversation anything new.
func claim(i item, r record) bool {
	if i.isQuoted() {
		isNew, _ := r.claim(i.note.path, shown)
		return isNew
	}
	if r.has(i.note.path, shown) {
		return false
	}
	isNew, _ := r.claim(i.note.path, mentioned)
	return isNew
}
