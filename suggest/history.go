package suggest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/parse"
)

// history is what a snapshot's log tells about its items. Each map but the last is keyed by an item's id.
type history struct {
	// wordings lists an item's summaries, oldest first.
	wordings map[string][]string
	// lastWorded is the delta that gave an item its present wording. A reason belongs to one wording only.
	lastWorded map[string]parse.Delta
	// supersededBy is the delta that dropped an item.
	supersededBy map[string]parse.Delta
	// successors gives the item that replaced a superseded one, and predecessors the reverse.
	successors   map[string]parse.Item
	predecessors map[string][]parse.Item
	// activeWordings is the set of what the active items say, normalized.
	activeWordings map[string]bool
}

func historyOf(snapshot *parse.Snapshot) *history {
	h := &history{
		wordings:       map[string][]string{},
		lastWorded:     map[string]parse.Delta{},
		supersededBy:   map[string]parse.Delta{},
		successors:     map[string]parse.Item{},
		predecessors:   map[string][]parse.Item{},
		activeWordings: map[string]bool{},
	}
	for _, item := range snapshot.Items {
		if item.Status == parse.Active {
			h.activeWordings[sentence.Normalize(item.Summary)] = true
		}
	}
	finder := newSuccessorFinder(snapshot)
	for i, delta := range snapshot.Log {
		id := delta.Subject()
		switch {
		case delta.Kind == parse.ItemSuperseded:
			h.supersededBy[id] = delta
			successor, found := finder.successorAt(i)
			if found && h.successors[id].ID != successor.ID {
				h.successors[id] = successor
				h.predecessors[successor.ID] = append(h.predecessors[successor.ID], finder.items[id])
			}
		case delta.Summary != "":
			h.wordings[id] = append(h.wordings[id], delta.Summary)
			h.lastWorded[id] = delta
		}
	}
	return h
}

// cutSuperseded removes the " [superseded: reason]" that DeltaMind appends to the summary of a superseded item.
func cutSuperseded(item parse.Item) (summary, reason string) {
	summary, rest, found := strings.Cut(item.Summary, " [superseded: ")
	reason, isClosed := strings.CutSuffix(rest, "]")
	if item.Status != parse.Superseded || !found || !isClosed || summary == "" {
		return item.Summary, ""
	}
	return summary, reason
}

// draftOf words an item, with the reason that the item or the log gives for it.
func (h *history) draftOf(item parse.Item) draft {
	summary, whyDropped := cutSuperseded(item)
	d := newDraft(item, summary)

	worded := h.lastWorded[item.ID]
	rationale := sentence.OneLine(cmp.Or(item.Rationale, worded.Rationale, worded.Reason))
	if rationale != "" {
		d.giveRationale(rationale)
		d.hasSecretReason = item.Rationale == "" && worded.HasSecret
	}

	dropped := h.supersededBy[item.ID]
	reason := sentence.OneLine(cmp.Or(whyDropped, dropped.Reason))
	if reason != "" && item.Status == parse.Superseded {
		d.giveRationale(strings.TrimSpace(sentence.OneLine(item.Rationale) + " Superseded: " + reason))
		d.hasSecretReason = whyDropped == "" && dropped.HasSecret
	}
	return d
}

// earlierWordings returns what an item said before, and what the items that it replaced said.
// It leaves out any wording that an active item has now.
func (h *history) earlierWordings(item parse.Item) []string {
	wordings := slices.Clone(h.wordings[item.ID])
	for _, predecessor := range h.predecessors[item.ID] {
		summary, _ := cutSuperseded(predecessor)
		wordings = append(wordings, h.wordings[predecessor.ID]...)
		wordings = append(wordings, summary)
	}
	return slices.DeleteFunc(wordings, func(wording string) bool {
		return h.activeWordings[sentence.Normalize(wording)]
	})
}

// hasPast reports whether an item was reworded, replaced another, or was superseded.
func (h *history) hasPast(item parse.Item) bool {
	return item.Status == parse.Superseded || len(h.earlierWordings(item)) > 0
}

// changedReason reports whether the item once made the same claim for another reason.
func (h *history) changedReason(d draft) bool {
	current := sentence.Normalize(sentence.Claim(d.summary))
	return slices.ContainsFunc(h.earlierWordings(d.item), func(wording string) bool {
		claim, reason := sentence.CutReason(sentence.OneLine(wording))
		return reason != "" && sentence.Normalize(claim) == current
	})
}
