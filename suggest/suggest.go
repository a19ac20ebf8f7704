// Package suggest proposes changes to memory: from a session snapshot, or to
// bring MEMORY.md under the load limit. It writes nothing; a person decides.
package suggest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// Options adjust [FromSnapshot]. The zero value is the default.
type Options struct {
	// Store is what the items are compared with. Without one, every suggestion is a create.
	Store *parse.Store
	// MinConfidence defaults to high.
	MinConfidence parse.Confidence
	// MinSourceTurns defaults to 2.
	MinSourceTurns    *int
	IncludeTentative  bool
	IncludeSuperseded bool
}

// Advice is what a snapshot has to offer to memory.
type Advice struct {
	Suggestions []Suggestion
	// Verdicts has one for each item, in the snapshot's order.
	Verdicts []Verdict
}

// Action is what a suggestion does to its file.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
)

// Suggestion is one proposed memory file.
type Suggestion struct {
	Action Action `json:"action"`
	// FileName is one path element.
	FileName    string      `json:"fileName"`
	MemoryType  string      `json:"memoryType"`
	Frontmatter Frontmatter `json:"frontmatter"`
	// FrontmatterText is set for an update of a file whose frontmatter has more
	// than the three keys, or another layout. It then stands for Frontmatter, word for word.
	FrontmatterText *string `json:"frontmatterText,omitempty"`
	// Content is the file's text after its frontmatter.
	Content    string           `json:"content"`
	IndexLine  string           `json:"indexLine"`
	Reason     string           `json:"reason"`
	Confidence parse.Confidence `json:"confidence"`
	Item       json.RawMessage  `json:"item"`

	// Path is the file's path in the project, and Edits make the change there
	// and in MEMORY.md. Both are empty without a store, and Edits also where MEMORY.md is not UTF-8.
	Path  string       `json:"-"`
	Edits []parse.Edit `json:"-"`
}

// Frontmatter is the three keys of a memory file.
type Frontmatter struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Type        string `json:"type"`
}

// Verdict is what became of one item.
type Verdict struct {
	ID   string
	Kind parse.ItemKind
	// Summary has its secrets masked.
	Summary string
	// Action is empty if the item was held back, by every rule in Holds.
	Action Action
	Holds  []Hold
	// Detail is a suggestion's reason, or where the store already has the item.
	Detail string
}

// FromSnapshot decides, for each item, whether it belongs in durable memory and what that takes.
func FromSnapshot(snapshot *parse.Snapshot, options Options) Advice {
	a := newAdviser(snapshot, options)
	advice := Advice{Suggestions: []Suggestion{}, Verdicts: make([]Verdict, len(snapshot.Items))}
	suggestions := make([]*Suggestion, len(snapshot.Items))
	// What holds now goes first, since it decides what is left to say of what it replaced.
	for _, superseded := range []bool{false, true} {
		for i, item := range snapshot.Items {
			if (item.Status == parse.Superseded) == superseded {
				suggestions[i], advice.Verdicts[i] = a.consider(item)
			}
		}
	}
	for _, suggestion := range suggestions {
		if suggestion != nil {
			advice.Suggestions = append(advice.Suggestions, *suggestion)
		}
	}
	return advice
}

type adviser struct {
	options Options
	history history
	memory  *memory
	namer   *memfile.Namer
	// index is nil without a store.
	index *memfile.Index
	// proposed maps the wording of each item that is being suggested to its file.
	proposed map[string]string
	// updated maps an item's id to the file that it updates. changed holds those files, and their entries.
	updated map[string]string
	changed map[string]bool
}

func newAdviser(snapshot *parse.Snapshot, options Options) *adviser {
	a := &adviser{
		options: options, history: historyOf(snapshot), memory: readMemory(options.Store),
		proposed: map[string]string{}, updated: map[string]string{}, changed: map[string]bool{},
	}
	if a.namer = memfile.NewNamer(options.Store); options.Store != nil {
		a.index = memfile.NewIndex(options.Store)
	}
	return a
}

func (a *adviser) consider(item parse.Item) (*Suggestion, Verdict) {
	verdict := Verdict{ID: secret.Hide(item.ID), Kind: item.Kind, Summary: secret.Hide(item.Summary)}
	note := a.history.noteFor(item)
	if verdict.Holds = holdsOn(item, note, a.options); len(verdict.Holds) > 0 {
		if slices.Contains(verdict.Holds, HoldSuperseded) && a.overtakenIn(item) == "" {
			if file := a.memory.first(a.memory.outdatedBy(note, nil)); file != "" {
				verdict.Detail = file + " still says this"
			}
		}
		return nil, verdict
	}

	wording := string(item.Status) + " " + labels[item.Kind] + " " + plainWords(note.claim)
	known := cmp.Or(a.proposed[wording], a.memory.holdsExactly(note))
	var suggestion *Suggestion
	// The store can have the item's words with a reason that has since changed.
	if a.options.Store != nil && a.proposed[wording] == "" && (known == "" || a.history.revisesReason(note)) {
		suggestion = a.update(note)
	}
	if suggestion == nil {
		known = cmp.Or(known, a.memory.holdsNearly(note), a.overtakenIn(item))
	} else {
		known = ""
	}
	if known != "" {
		verdict.Holds, verdict.Detail = []Hold{HoldKnown}, "in "+known
		return nil, verdict
	}
	if suggestion == nil {
		suggestion = a.create(item, note)
	}
	suggestion.Confidence, suggestion.Item = item.Confidence, item.Raw
	a.proposed[wording] = suggestion.FileName
	verdict.Action, verdict.Detail = suggestion.Action, suggestion.Reason
	return suggestion, verdict
}

// overtakenIn names the file that has, or is being updated with, the successor of a superseded item.
func (a *adviser) overtakenIn(item parse.Item) string {
	successor, ok := a.history.successors[item.ID]
	if !ok {
		return ""
	}
	note := a.history.noteFor(successor)
	return cmp.Or(a.updated[successor.ID], a.memory.holdsExactly(note))
}

func (a *adviser) create(item parse.Item, note note) *Suggestion {
	suggestion := &Suggestion{
		Action:      Create,
		FileName:    a.namer.Name(note.memoryType(), tellingWords(note.claim)),
		MemoryType:  note.memoryType(),
		Frontmatter: note.frontmatter(),
		Content:     note.content(),
		Reason:      reasonToKeep(item),
	}
	if a.index == nil {
		suggestion.IndexLine = memfile.DefaultStyle(".").Line(note.entry(suggestion.FileName))
		return suggestion
	}
	if stale := a.memory.stillSaying(a.history.earlierWordings(item)); stale != nil {
		suggestion.Reason += fmt.Sprintf("; %s still says %q", a.memory.nameOf(stale.file), textfile.Shorten(stale.text, longestDescription))
	} else if related := a.memory.related(note); related != "" {
		suggestion.Reason += "; related: " + related
	}
	suggestion.Path = path.Join(memfile.Folder(a.options.Store), suggestion.FileName)
	suggestion.IndexLine = a.index.Line(note.entry(suggestion.Path))
	if addition, err := a.index.Propose(note.entry(suggestion.Path)); err == nil {
		a.index.Accept(addition)
		suggestion.Edits = []parse.Edit{{Path: suggestion.Path, Text: note.file()}, addition.Edit}
	}
	return suggestion
}

func reasonToKeep(item parse.Item) string {
	return fmt.Sprintf("%s %s, %s confidence, %s", item.Status, item.Kind, item.Confidence, english.Count(len(item.Turns()), "source turn"))
}
