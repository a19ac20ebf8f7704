package suggest

import (
	"cmp"
	"slices"

	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/parse"
)

// An adviser makes the suggestions of one run. It remembers them, so that they can all be applied together.
type adviser struct {
	options Options
	history *history
	memory  *memory
	namer   *memfile.Namer
	// index adds entries to MEMORY.md. It is nil without a store.
	index *memfile.Index

	// proposed maps each claim that has been suggested to its file, so that a repeat of it is not.
	proposed map[claimKey]string
	// known maps each claim that the store was found to say to its file, so that a repeat needs no second search.
	known map[claimKey]*parse.File
	// updatedBy maps the id of an item to the file that it updates.
	updatedBy map[string]*parse.File
	// changedFiles and changedEntries keep two suggestions from editing the same text.
	changedFiles   map[string]bool
	changedEntries map[entryKey]bool
}

// A claimKey is equal for two items that would give the same note.
type claimKey struct {
	status  parse.ItemStatus
	kind    parse.ItemKind
	wording string
}

func newAdviser(history *history, options Options) *adviser {
	a := &adviser{
		options:        options,
		history:        history,
		memory:         newMemory(options.Store),
		namer:          memfile.NewNamer(options.Store),
		proposed:       map[claimKey]string{},
		known:          map[claimKey]*parse.File{},
		updatedBy:      map[string]*parse.File{},
		changedFiles:   map[string]bool{},
		changedEntries: map[entryKey]bool{},
	}
	if options.Store != nil {
		a.index = memfile.NewIndex(options.Store)
	}
	return a
}

// considerItem returns the verdict on a snapshot's item, and a suggestion unless the item is held back.
func (a *adviser) considerItem(item parse.Item) (*Suggestion, Verdict) {
	d := a.history.draftOf(item)
	holds := holdsOn(d, a.options)
	if len(holds) == 0 {
		return a.compareWithStore(d)
	}
	verdict := newVerdict(item)
	verdict.Holds = holds
	if slices.Contains(holds, HoldSuperseded) && a.fileWithSuccessor(item) == nil {
		outdated := a.memory.outdatedBy(d, nil)
		if len(outdated) > 0 {
			verdict.Detail = a.memory.nameOf(outdated[0].File) + " still says this"
		}
	}
	return nil, verdict
}

// newVerdict masks secrets itself, because a program can build an item without reading a snapshot.
func newVerdict(item parse.Item) Verdict {
	return Verdict{ID: secret.Hide(item.ID), Kind: item.Kind, Summary: secret.Hide(item.Summary)}
}

// compareWithStore returns the verdict on a draft that belongs in memory, and a suggestion unless it is there already.
func (a *adviser) compareWithStore(d draft) (*Suggestion, Verdict) {
	verdict := newVerdict(d.item)
	key := claimKey{status: d.item.Status, kind: d.item.Kind, wording: sentence.Normalize(d.claim)}
	if a.proposed[key] != "" {
		verdict.Holds = []Hold{HoldKnown}
		verdict.Detail = "in " + a.proposed[key]
		return nil, verdict
	}
	var suggestion *Suggestion
	knownIn := a.known[key]
	if knownIn == nil || a.history.hasPast(d.item) {
		suggestion, knownIn = a.changeFor(d)
	}
	if knownIn != nil {
		a.known[key] = knownIn
		verdict.Holds = []Hold{HoldKnown}
		verdict.Detail = "in " + a.memory.nameOf(knownIn) + d.triggers.remarkOn(knownIn)
		return nil, verdict
	}

	a.proposed[key] = suggestion.FileName
	suggestion.Confidence = d.item.Confidence
	suggestion.Item = d.item.Raw
	verdict.Action = suggestion.Action
	verdict.Detail = suggestion.Reason
	return suggestion, verdict
}

// changeFor returns either an update or a create, or else the file that makes both needless.
func (a *adviser) changeFor(d draft) (suggestion *Suggestion, knownIn *parse.File) {
	knownIn = cmp.Or(a.memory.fileWithWording(d), a.memory.fileWithOpening(d))
	// The store can have the right claim with a reason that has since changed.
	if knownIn == nil || a.history.changedReason(d) {
		suggestion = a.update(d)
		if suggestion != nil {
			return suggestion, nil
		}
	}
	knownIn = cmp.Or(knownIn, a.memory.fileWithMeaning(d), a.fileWithSuccessor(d.item))
	if knownIn != nil {
		return nil, knownIn
	}
	return a.create(d), nil
}

// fileWithSuccessor returns the file that has the item which replaced this one, or is being updated with it, or nil.
func (a *adviser) fileWithSuccessor(item parse.Item) *parse.File {
	successor, found := a.history.successors[item.ID]
	if !found {
		return nil
	}
	return cmp.Or(a.updatedBy[successor.ID], a.memory.fileWithWording(a.history.draftOf(successor)))
}
