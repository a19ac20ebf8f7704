package commands

import (
	"fmt"
	"slices"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/suggest"
)

// A holdWording names a rule of `suggest`, and the flag that lifts it.
type holdWording struct {
	hold       suggest.Hold
	rule, flag string
}

var holdWordings = []holdWording{
	{suggest.HoldTurns, "too few source turns", "--min-source-turns"},
	{suggest.HoldConfidence, "confidence too low", "--min-confidence"},
	{suggest.HoldTentative, "tentative", "--include-tentative"},
	{suggest.HoldSuperseded, "superseded", "--include-superseded"},
	{suggest.HoldKnown, "already said", ""},
	{suggest.HoldHypothesis, "a hypothesis", ""},
	{suggest.HoldBranch, "a branch", ""},
	{suggest.HoldResolved, "resolved", ""},
	{suggest.HoldKind, "not a decision, goal, constraint, task or fact", ""},
	{suggest.HoldSecret, "holds a secret", ""},
}

func describeHold(hold suggest.Hold) string {
	wording := holdWordings[slices.IndexFunc(holdWordings, func(w holdWording) bool { return w.hold == hold })]
	if wording.flag == "" {
		return wording.rule
	}
	return wording.rule + " (" + wording.flag + ")"
}

// sayWhatWasHeld is always said, because with the defaults most snapshots yield little.
func (s *session) sayWhatWasHeld(snapshot *parse.Snapshot, verdicts []suggest.Verdict) {
	held := map[suggest.Hold][]parse.Item{}
	total := 0
	for i, verdict := range verdicts {
		total += min(1, len(verdict.Holds))
		for _, hold := range verdict.Holds {
			held[hold] = append(held[hold], snapshot.Items[i])
		}
	}
	if total == 0 {
		s.say("Held back none of %s.", english.Count(len(verdicts), "item"))
		return
	}
	s.say("Held back %d of %s:", total, english.Count(len(verdicts), "item"))
	for _, wording := range holdWordings {
		items := held[wording.hold]
		switch {
		case len(items) == 0:
		case wording.flag != "":
			s.say("%4d  %s: admit with %s%s", len(items), wording.rule, wording.flag, valueToAdmit(wording.hold, items))
		case wording.hold == suggest.HoldKnown:
			s.say("%4d  %s", len(items), wording.rule)
		default:
			s.say("%4d  %s: never suggested", len(items), wording.rule)
		}
	}
	for _, verdict := range verdicts {
		if slices.Contains(verdict.Holds, suggest.HoldSuperseded) && verdict.Detail != "" {
			s.say("%s is superseded, and %s: --include-superseded marks it", verdict.ID, verdict.Detail)
		}
	}
}

// valueToAdmit returns the value at which a threshold's flag admits all the items.
func valueToAdmit(hold suggest.Hold, items []parse.Item) string {
	fewest, lowest := len(items[0].Turns()), items[0].Confidence
	for _, item := range items {
		if fewest = min(fewest, len(item.Turns())); lowest.AtLeast(item.Confidence) {
			lowest = item.Confidence
		}
	}
	switch hold {
	case suggest.HoldTurns:
		return fmt.Sprintf(" %d", fewest)
	case suggest.HoldConfidence:
		return " " + string(lowest)
	default:
		return ""
	}
}
