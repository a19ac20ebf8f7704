package suggest

import (
	"cmp"

	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/parse"
)

// Hold is a rule that keeps an item out of memory.
type Hold string

// The rules that no option lifts.
const (
	HoldBranch     Hold = "branch"
	HoldHypothesis Hold = "hypothesis"
	HoldKind       Hold = "kind"
	HoldResolved   Hold = "resolved"
	HoldSecret     Hold = "secret"
	HoldKnown      Hold = "known"
)

// The rules that an option lifts.
const (
	HoldTentative  Hold = "tentative"
	HoldSuperseded Hold = "superseded"
	HoldConfidence Hold = "confidence"
	HoldTurns      Hold = "turns"
)

const defaultMinSourceTurns = 2

// holdsOn returns the one rule that bars an item for good, or every rule that an option could lift.
func holdsOn(item parse.Item, note note, options Options) []Hold {
	switch {
	case item.IsBranch():
		return []Hold{HoldBranch}
	case item.Kind == parse.Hypothesis:
		return []Hold{HoldHypothesis}
	case labels[item.Kind] == "":
		return []Hold{HoldKind}
	case item.Status == parse.Resolved:
		return []Hold{HoldResolved}
	case len(secret.Find(item.Summary+"\n"+note.rationale+"\n"+string(item.Raw))) > 0:
		return []Hold{HoldSecret}
	}
	var holds []Hold
	if item.Status == parse.Tentative && !options.IncludeTentative {
		holds = append(holds, HoldTentative)
	}
	if item.Status == parse.Superseded && !options.IncludeSuperseded {
		holds = append(holds, HoldSuperseded)
	}
	if !item.Confidence.AtLeast(cmp.Or(options.MinConfidence, parse.High)) {
		holds = append(holds, HoldConfidence)
	}
	if len(item.Turns()) < *cmp.Or(options.MinSourceTurns, new(defaultMinSourceTurns)) {
		holds = append(holds, HoldTurns)
	}
	return holds
}
