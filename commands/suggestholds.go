package commands

import (
	"fmt"
	"slices"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/suggest"
)

// A holdWording names a rule by which `suggest` holds an item back, and the flag that lifts the rule.
type holdWording struct {
	hold       suggest.Hold
	rule, flag string
}

var holdWordings = []holdWording{
	{hold: suggest.HoldTurns, rule: "too few source turns", flag: "--min-source-turns"},
	{hold: suggest.HoldConfidence, rule: "confidence too low", flag: "--min-confidence"},
	{hold: suggest.HoldTentative, rule: "tentative", flag: "--include-tentative"},
	{hold: suggest.HoldSuperseded, rule: "superseded", flag: "--include-superseded"},
	{hold: suggest.HoldKnown, rule: "already said"},
	{hold: suggest.HoldHypothesis, rule: "a hypothesis"},
	{hold: suggest.HoldBranch, rule: "a branch"},
	{hold: suggest.HoldResolved, rule: "resolved"},
	{hold: suggest.HoldKind, rule: "not a decision, goal, constraint, task or fact"},
	{hold: suggest.HoldSecret, rule: "contains a secret"},
}

// describeHold names the rule that held an item back, and the flag that lifts it. It suits [render.Terminal.Verdicts].
func describeHold(hold suggest.Hold) string {
	for _, wording := range holdWordings {
		switch {
		case wording.hold != hold:
		case wording.flag == "":
			return wording.rule
		default:
			return wording.rule + " (" + wording.flag + ")"
		}
	}
	return string(hold)
}

// heldBack returns lines that count the items that were held back, by rule, and say how to admit them.
// verdicts[i] is the verdict on items[i].
func heldBack(items []parse.Item, verdicts []suggest.Verdict) []string {
	itemsByHold := map[suggest.Hold][]parse.Item{}
	total := 0
	for i, verdict := range verdicts {
		if len(verdict.Holds) > 0 {
			total++
		}
		for _, hold := range verdict.Holds {
			itemsByHold[hold] = append(itemsByHold[hold], items[i])
		}
	}
	if total == 0 {
		return []string{fmt.Sprintf("Held back none of %s.", english.Count(len(verdicts), "item"))}
	}
	lines := []string{fmt.Sprintf("Held back %d of %s:", total, english.Count(len(verdicts), "item"))}
	for _, wording := range holdWordings {
		held := itemsByHold[wording.hold]
		if len(held) > 0 {
			lines = append(lines, fmt.Sprintf("%4d  %s%s", len(held), wording.rule, wording.remedy(held)))
		}
	}
	for _, verdict := range verdicts {
		if slices.Contains(verdict.Holds, suggest.HoldSuperseded) && verdict.Detail != "" {
			lines = append(lines, verdict.ID+" is superseded, and "+verdict.Detail+": --include-superseded marks it")
		}
	}
	return lines
}

// remedy says which flag, with which value, would admit all the items.
func (w holdWording) remedy(items []parse.Item) string {
	fewestTurns := len(items[0].Turns())
	lowestConfidence := items[0].Confidence
	for _, item := range items {
		fewestTurns = min(fewestTurns, len(item.Turns()))
		if lowestConfidence.AtLeast(item.Confidence) {
			lowestConfidence = item.Confidence
		}
	}
	switch {
	case w.hold == suggest.HoldKnown:
		return ""
	case w.flag == "":
		return ": never suggested"
	case w.hold == suggest.HoldTurns:
		return fmt.Sprintf(": admit with %s %d", w.flag, fewestTurns)
	case w.hold == suggest.HoldConfidence:
		return fmt.Sprintf(": admit with %s %s", w.flag, lowestConfidence)
	default:
		return ": admit with " + w.flag
	}
}
