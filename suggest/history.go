package suggest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/parse"
)

// history is what a snapshot's log tells of its items.
type history struct {
	// wordings lists each item's summaries, oldest first.
	wordings map[string][]string
	// rationales and supersededFor hold the reasons that the log gives.
	rationales, supersededFor map[string]string
	// successors maps a superseded item's id to the item that took its place, and predecessors back.
	successors   map[string]parse.Item
	predecessors map[string][]parse.Item
	// active holds the wording of each active item.
	active map[string]bool
}

func historyOf(snapshot *parse.Snapshot) history {
	h := history{
		wordings:      map[string][]string{},
		rationales:    map[string]string{},
		supersededFor: map[string]string{},
		successors:    map[string]parse.Item{},
		predecessors:  map[string][]parse.Item{},
		active:        map[string]bool{},
	}
	items := make(map[string]parse.Item, len(snapshot.Items))
	for _, item := range snapshot.Items {
		if items[item.ID] = item; item.Status == parse.Active {
			h.active[plainWords(item.Summary)] = true
		}
	}
	for i, delta := range snapshot.Log {
		id := delta.Subject()
		switch {
		case delta.Kind == parse.ItemSuperseded:
			h.supersededFor[id] = delta.Reason
			if old := items[id]; old.Status == parse.Superseded {
				if successor, ok := successorOf(old, snapshot.Log, i, items); ok {
					h.successors[id], h.predecessors[successor.ID] = successor, append(h.predecessors[successor.ID], old)
				}
			}
		case delta.Summary != "":
			// A reason belongs to one wording, and goes when that is revised.
			h.wordings[id], h.rationales[id] = append(h.wordings[id], delta.Summary), cmp.Or(delta.Rationale, delta.Reason)
		}
	}
	return h
}

// successorOf finds what replaced an item, which DeltaMind does not record. The
// reason may name its id. Otherwise it must be the one item of its kind that was
// added around then and is mostly about the same, or is what the reason speaks of.
func successorOf(old parse.Item, log []parse.Delta, at int, items map[string]parse.Item) (parse.Item, bool) {
	const reach = 3
	canSucceed := func(item parse.Item) bool {
		return item.Kind == old.Kind && item.Status == parse.Active && !item.IsBranch()
	}
	for word := range strings.FieldsSeq(log[at].Reason) {
		if named := items[strings.Trim(word, ".,;:()")]; canSucceed(named) {
			return named, true
		}
	}
	summary, _ := cutSuperseded(old)
	stemsOf := func(text string) []string { return meaningOf(text).stems() }
	was, reason := stemsOf(summary), stemsOf(log[at].Reason)
	var found []parse.Item
	for i := max(0, at-reach); i < min(len(log), at+reach+1); i++ {
		item := items[log[i].ID]
		if log[i].TargetID != "" || !canSucceed(item) {
			continue
		}
		sameTurn := slices.ContainsFunc(log[i].SourceTurns, func(turn parse.Turn) bool { return slices.Contains(log[at].SourceTurns, turn) })
		is := stemsOf(item.Summary)
		common := len(shared(is, was))
		isAlike := common > 0 && common*2 >= len(was) && common*2 >= len(is) && !servesAnother(summary, item.Summary)
		isNamed := len(is) > 0 && slices.Contains(reason, is[0]) && (!slices.Contains(was, is[0]) || common > 1)
		if (sameTurn || i == at+1 || i == at-1 && isNamed) && (isAlike || isNamed) {
			found = append(found, item)
		}
	}
	if len(found) != 1 {
		return parse.Item{}, false
	}
	return found[0], true
}

// servesAnother reports whether two choices are for different things, as in "Redis for sessions" and "Redis for queues".
func servesAnother(one, other string) bool {
	_, purpose, _ := strings.Cut(one, " for ")
	_, otherPurpose, _ := strings.Cut(other, " for ")
	return purpose != "" && otherPurpose != "" && len(shared(meaningOf(purpose).stems(), meaningOf(otherPurpose).stems())) == 0
}

// cutSuperseded removes the " [superseded: reason]" with which DeltaMind ends such an item.
func cutSuperseded(item parse.Item) (summary, reason string) {
	const marker = " [superseded: "
	at := strings.Index(item.Summary, marker)
	if item.Status != parse.Superseded || at <= 0 || !strings.HasSuffix(item.Summary, "]") {
		return item.Summary, ""
	}
	return item.Summary[:at], item.Summary[at+len(marker) : len(item.Summary)-1]
}

func (h history) noteFor(item parse.Item) note {
	summary, dropped := cutSuperseded(item)
	n := newNote(item, summary)
	if given := oneLine(cmp.Or(item.Rationale, h.rationales[item.ID])); given != "" {
		n.claim, n.rationale = n.summary, given
	}
	if dropped = oneLine(cmp.Or(dropped, h.supersededFor[item.ID])); dropped != "" && item.Status == parse.Superseded {
		n.claim, n.rationale = n.summary, strings.TrimSpace(oneLine(item.Rationale)+" Superseded: "+dropped)
	}
	return n
}

// earlierWordings returns what the item said before, and what the items that
// it replaced said, unless an item says that now.
func (h history) earlierWordings(item parse.Item) []string {
	wordings := slices.Clone(h.wordings[item.ID])
	for _, old := range h.predecessors[item.ID] {
		summary, _ := cutSuperseded(old)
		wordings = append(append(wordings, h.wordings[old.ID]...), summary)
	}
	return slices.DeleteFunc(wordings, func(wording string) bool { return h.active[plainWords(wording)] })
}

// revisesReason reports whether the item once made the same claim for another reason.
func (h history) revisesReason(n note) bool {
	current, _ := cutBecause(n.summary)
	return slices.ContainsFunc(h.earlierWordings(n.item), func(wording string) bool {
		claim, reason := cutBecause(oneLine(wording))
		return reason != "" && plainWords(claim) == plainWords(current)
	})
}
