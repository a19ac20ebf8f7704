package suggest

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/internal/statement"
	"github.com/claude-memories/claude-memories/parse"
)

// outdatedBy returns the statements that a draft could replace. Each is one of the earlier wordings and
// nothing more, or is the draft's own claim with a status or a reason that the item no longer has.
func (m *memory) outdatedBy(d draft, earlier []string) []*statement.Statement {
	var outdated []*statement.Statement
	isListed := map[*statement.Statement]bool{}
	current := sentence.Normalize(sentence.Claim(d.summary))
	for _, text := range slices.Concat(earlier, []string{d.summary}) {
		wording := readWording(text)
		isCurrent := wording.normalClaim == current
		for s := range m.candidates(wording.claim) {
			if isListed[s] || !m.isRewritable(s) || !wording.isAllOf(s) {
				continue
			}
			var isOutdated bool
			if isCurrent && s.Status == d.item.Status {
				isOutdated = wording.givesDroppedReason(s, d)
			} else {
				isOutdated = canSupersede(d.item.Status, s.Status, isCurrent)
			}
			if isOutdated {
				isListed[s] = true
				outdated = append(outdated, s)
			}
		}
	}
	return outdated
}

// isRewritable is false for MEMORY.md, because an update is a change to a topic.
func (m *memory) isRewritable(s *statement.Statement) bool {
	return s.Place != statement.InPassing && s.File != m.store.Memory
}

// canSupersede reports whether an item's status lets it replace a statement with another.
func canSupersede(item, stated parse.ItemStatus, hasSameClaim bool) bool {
	switch stated {
	case parse.Tentative:
		return true
	case parse.Active:
		// A tentative item never supersedes an active note.
		return item != parse.Tentative
	default:
		// A note that is marked as superseded is a record. It changes only if that very claim is active again.
		return hasSameClaim && item == parse.Active
	}
}

// A wording is one summary that an item has had, prepared for comparison.
type wording struct {
	claim        string
	normalClaim  string
	normalReason string
	meaning      sentence.Meaning
}

func readWording(summary string) wording {
	claim, reason := sentence.CutReason(sentence.OneLine(summary))
	return wording{
		claim:        claim,
		normalClaim:  sentence.Normalize(claim),
		normalReason: sentence.Normalize(reason),
		meaning:      sentence.MeaningOf(claim),
	}
}

// isAllOf reports whether a statement is this wording, with nothing added that an update would lose.
func (w wording) isAllOf(s *statement.Statement) bool {
	claim, reason := sentence.CutReason(s.Text)
	hasOwnReason := reason != "" && sentence.Normalize(reason) != w.normalReason
	// Only a labelled statement has a line on which to keep the reason that a person wrote.
	if hasOwnReason && s.Place != statement.AfterLabel {
		return false
	}
	if sentence.Normalize(claim) == w.normalClaim {
		return true
	}
	return len(w.claim) < sentence.MaxBytes && s.Meaning().Equals(w.meaning)
}

// givesDroppedReason reports whether a statement gives this wording's reason, which the draft no longer does.
func (w wording) givesDroppedReason(s *statement.Statement, d draft) bool {
	_, inlineReason := sentence.CutReason(s.Text)
	if w.normalReason == "" || sentence.Normalize(inlineReason+s.Rationale) != w.normalReason {
		return false
	}
	return !strings.HasSuffix(sentence.Normalize(d.summary), w.normalReason)
}
