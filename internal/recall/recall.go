// Package recall picks the notes that an agent needs at one moment of a conversation.
//
// Start with [NewLibrary] and [Library.Recall]. Each signal, in a file of its own, looks at the
// moment in one way and proposes picks, each with a strength and a reason:
//
//   - declared.go: the commands and paths that a note's frontmatter declares;
//   - rules.go: a standing rule about the action that is under way, or about the next one;
//   - mentions.go: a note that names the file, or quotes the command;
//   - failures.go: a note that quotes the error;
//   - words.go: declared keywords, and the rare words and phrases that a note shares with the moment.
//
// choose.go then fuses the picks for each note.
// The package opens no file, and does not know what the conversation has already been shown.
package recall

import (
	"slices"
	"sync"

	"github.com/claude-memories/claude-memories/internal/rank"
	"github.com/claude-memories/claude-memories/internal/topictext"
	"github.com/claude-memories/claude-memories/parse"
)

// Library is the notes of every store that applies to a conversation.
type Library struct {
	notes []*parse.Topic
	// corpus is built when it is first needed, because a call such as "ls" has no words to search for.
	corpus func() rank.Corpus
}

// NewLibrary returns a library of notes. Among notes that serve equally well, an earlier one is preferred.
func NewLibrary(notes []*parse.Topic) Library {
	corpus := sync.OnceValue(func() rank.Corpus { return rank.NewCorpus(topictext.Of(notes)) })
	return Library{notes: notes, corpus: corpus}
}

// Strength says how sure a pick is.
type Strength uint8

// The strengths, from least to most.
const (
	// Possible is a match of words that is right about half of the time.
	Possible Strength = iota + 1
	// Likely is a match that was inferred, and is usually right.
	Likely
	// Declared is a match of a trigger that the note's author wrote.
	Declared
)

// Pick is a note that a moment needs.
type Pick struct {
	// Note is an index into the library's notes.
	Note     int
	Strength Strength
	// Reason says why, for a person or an agent. It quotes only words that the note has too.
	Reason string
	// Offset is the place in the note's body that matches best. It is 0 if no place stands out.
	Offset int
	// Pauses is true if the note asks that the call wait until the agent has read it.
	Pauses bool

	signal signal
	// score orders the picks of one signal.
	score float64
}

// Recall returns the notes that a moment needs, the surest first.
func (l Library) Recall(moment Moment) []Pick {
	seen := observe(moment)
	return l.choose(slices.Concat(
		l.byDeclaredTriggers(seen),
		l.byRules(seen),
		l.byMentions(seen),
		l.byWords(seen),
	))
}

// isOnDemand reports whether a note may be recalled by inference. A core note
// is shown when a conversation starts, and a manual one only when it is asked for.
func isOnDemand(note *parse.Topic) bool {
	priority := note.Frontmatter.Priority
	if priority == "" {
		return !note.AlwaysLoaded
	}
	return priority == parse.Domain
}

// declaresTriggers reports whether a note's author has said when it is needed.
func declaresTriggers(note *parse.Topic) bool {
	frontmatter := &note.Frontmatter
	return len(frontmatter.Commands)+len(frontmatter.Paths)+len(frontmatter.Keywords) > 0
}
