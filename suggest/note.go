package suggest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/parse"
)

// KindRule is the kind of a [Note] that tells an agent how to work, such as "Never push to main".
const KindRule parse.ItemKind = "rule"

// Note is one thing that a person or an agent wants remembered.
type Note struct {
	// Text says it, in a sentence or a few. Line breaks become spaces.
	Text string
	// Why is the reason for it, and may be empty.
	Why string
	// Kind decides the type of the file:
	//
	//	rule, preference                    feedback
	//	decision, constraint, goal, task    project
	//	fact                                reference
	//	user, feedback, project, reference  that type
	//
	// If it is empty, a note is a rule if it has commands or paths, or if it opens with
	// "Always", "Never", "Do not" or the like. Any other note is a decision.
	Kind parse.ItemKind
	// Triggers say when the note is shown to an agent.
	Triggers When
}

// ruleOpenings are the first words that make a note a rule, in lower case and with "n't" spelled out.
var ruleOpenings = [][]string{{"always"}, {"never"}, {"do", "not"}, {"avoid"}, {"prefer"}}

// FromNote compares a note with a store, which may be nil. The advice has one verdict,
// and one suggestion unless the store already says the note.
//
// It returns an error if the note is empty, contains a secret, or has an unknown kind or a trigger that cannot be read.
func FromNote(note Note, store *parse.Store) (Advice, error) {
	err := note.check()
	if err != nil {
		return Advice{}, err
	}
	d, err := note.draft()
	if err != nil {
		return Advice{}, err
	}
	adviser := newAdviser(historyOf(&parse.Snapshot{}), Options{Store: store})
	suggestion, verdict := adviser.compareWithStore(d)
	advice := Advice{Suggestions: []Suggestion{}, Verdicts: []Verdict{verdict}}
	if suggestion != nil {
		advice.Suggestions = append(advice.Suggestions, *suggestion)
	}
	return advice, nil
}

func (n Note) check() error {
	if sentence.OneLine(n.Text) == "" {
		return hint.Add(errors.New("the note is empty"), "say in a sentence what is to be remembered")
	}
	err := cmp.Or(checkText("the note", n.Text), checkText("the note's reason", n.Why))
	if err != nil {
		return err
	}
	if len(sentence.Words(n.Text)) == 0 {
		return hint.Add(errors.New("the note has no words"), "say in a sentence what is to be remembered")
	}
	return cmp.Or(checkKind(n.kind()), n.Triggers.check())
}

// checkText refuses text that must not be written to memory. what names it in the error.
func checkText(what, text string) error {
	if !utf8.ValidString(text) {
		return fmt.Errorf("%s is not valid UTF-8", what)
	}
	// Joining the lines can bring a label and its value together, so check both forms.
	secrets := slices.Concat(secret.Find(text), secret.Find(sentence.OneLine(text)))
	if len(secrets) > 0 {
		err := fmt.Errorf("%s holds a secret (%s)", what, secrets[0].Kind)
		return hint.Add(err, "say where the secret is kept, and leave out its value")
	}
	return nil
}

func checkKind(kind parse.ItemKind) error {
	if memoryTypeOf(kind) != "" {
		return nil
	}
	const kinds = "use rule, preference, decision, constraint, goal, task or fact, " +
		"or a memory type: user, feedback, project or reference"
	if kind == parse.Hypothesis {
		return hint.Add(errors.New("a hypothesis is never saved: memory is for what is settled"), kinds)
	}
	return hint.Add(fmt.Errorf("a note cannot be of the kind %q", secret.Hide(string(kind))), kinds)
}

// kind returns the note's kind, or the default for it.
func (n Note) kind() parse.ItemKind {
	if n.Kind != "" {
		return n.Kind
	}
	words := sentence.Words(n.Text)
	opensAsRule := slices.ContainsFunc(ruleOpenings, func(opening []string) bool {
		return len(words) >= len(opening) && slices.Equal(words[:len(opening)], opening)
	})
	if opensAsRule || sentence.IsOrder(n.Text) || n.Triggers.haveAction() {
		return KindRule
	}
	return parse.Decision
}

// draft turns the note into an item, so that it goes the same way as a snapshot's.
func (n Note) draft() (draft, error) {
	item := parse.Item{
		ID:          "note",
		Kind:        n.kind(),
		Summary:     sentence.OneLine(n.Text),
		Rationale:   sentence.OneLine(n.Why),
		Status:      parse.Active,
		Confidence:  parse.Certain, // it was stated outright, and not inferred
		SourceTurns: []parse.Turn{},
	}
	raw, err := json.Marshal(item)
	if err != nil {
		return draft{}, fmt.Errorf("the note cannot be written as JSON: %w", err)
	}
	item.Raw = raw

	d := newDraft(item, item.Summary)
	d.isNote = true
	d.triggers = n.Triggers
	// A "because" clause that has stayed in the claim need not be said twice.
	if item.Rationale != "" || d.claim == d.summary {
		d.giveRationale(item.Rationale)
	}
	return d, nil
}
