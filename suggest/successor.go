package suggest

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/parse"
)

// A successorFinder works out which item replaced a superseded one, since DeltaMind does not record that.
type successorFinder struct {
	log   []parse.Delta
	items map[string]parse.Item
}

func newSuccessorFinder(snapshot *parse.Snapshot) successorFinder {
	items := make(map[string]parse.Item, len(snapshot.Items))
	for _, item := range snapshot.Items {
		items[item.ID] = item
	}
	return successorFinder{log: snapshot.Log, items: items}
}

// successorAt returns what replaced the item that the delta at an index of the log supersedes.
// That is the item whose id the reason names, or else the only fitting item that was added around then.
func (f successorFinder) successorAt(at int) (successor parse.Item, found bool) {
	const reach = 3 // deltas before and after
	dropping := f.log[at]
	old := f.items[dropping.Subject()]
	if old.Status != parse.Superseded {
		return parse.Item{}, false
	}
	for word := range strings.FieldsSeq(dropping.Reason) {
		named := f.items[strings.Trim(word, ".,;:()")]
		if canSucceed(named, old) {
			return named, true
		}
	}

	var fitting []parse.Item
	for i := max(0, at-reach); i < min(len(f.log), at+reach+1); i++ {
		item := f.items[f.log[i].ID]
		addsItem := f.log[i].TargetID == ""
		if addsItem && canSucceed(item, old) && f.fits(i, at) {
			fitting = append(fitting, item)
		}
	}
	if len(fitting) != 1 {
		return parse.Item{}, false
	}
	return fitting[0], true
}

func canSucceed(item, old parse.Item) bool {
	return item.Kind == old.Kind && item.Status == parse.Active && !item.IsBranch()
}

// fits reports whether the item that one delta adds can be the replacement for the item that another drops.
// The reason for dropping must mention the new item, or the two items must be mostly about the same thing.
func (f successorFinder) fits(addedAt, droppedAt int) bool {
	adding, dropping := f.log[addedAt], f.log[droppedAt]
	newSummary := f.items[adding.ID].Summary
	oldSummary, _ := cutSuperseded(f.items[dropping.Subject()])
	newStems, oldStems := sentence.Stems(newSummary), sentence.Stems(oldSummary)
	if len(newStems) == 0 {
		return false
	}
	shared := sentence.CountShared(newStems, oldStems)
	isAddedWith := addedAt == droppedAt+1 || shareATurn(adding, dropping)

	// A mention proves little if the word is the only one that the items share: the reason may be about the old one.
	subject := newStems[0]
	isDistinctive := !slices.Contains(oldStems, subject) || shared > 1
	if isDistinctive && slices.Contains(sentence.Stems(dropping.Reason), subject) {
		return isAddedWith || addedAt == droppedAt-1
	}
	sharesHalf := shared*2 >= max(len(oldStems), len(newStems))
	return isAddedWith && sharesHalf && !differInPurpose(oldSummary, newSummary)
}

func shareATurn(one, other parse.Delta) bool {
	turns := make(map[parse.Turn]bool, len(one.SourceTurns))
	for _, turn := range one.SourceTurns {
		turns[turn] = true
	}
	return slices.ContainsFunc(other.SourceTurns, func(turn parse.Turn) bool { return turns[turn] })
}

// differInPurpose is true of a pair such as "Redis for sessions" and "Redis for queues".
func differInPurpose(one, other string) bool {
	_, purpose, _ := strings.Cut(one, " for ")
	_, otherPurpose, _ := strings.Cut(other, " for ")
	if purpose == "" || otherPurpose == "" {
		return false
	}
	return sentence.CountShared(sentence.Stems(purpose), sentence.Stems(otherPurpose)) == 0
}
