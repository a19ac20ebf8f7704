package suggest

import (
	"cmp"

	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/statement"
	"github.com/claude-memories/claude-memories/parse"
)

// Hold is a rule that holds an item back from memory.
type Hold string

// The rules that no option lifts.
const (
	HoldBranch     Hold = "branch"     // the item is a choice that is still open
	HoldHypothesis Hold = "hypothesis" // it is a guess
	HoldKind       Hold = "kind"       // it is not a decision, goal, constraint, task or fact
	HoldResolved   Hold = "resolved"   // it is finished
	HoldSecret     Hold = "secret"     // it contains a secret
	HoldKnown      Hold = "known"      // the store, or another suggestion, already says it
)

// The rules that a field of [Options] lifts.
const (
	HoldTentative  Hold = "tentative"
	HoldSuperseded Hold = "superseded"
	HoldConfidence Hold = "confidence"
	HoldTurns      Hold = "turns"
)

const defaultMinSourceTurns = 2

// holdsOn returns the one rule that bars a draft for good, or else every rule that an option could lift.
func holdsOn(d draft, options Options) []Hold {
	switch {
	case d.item.IsBranch():
		return []Hold{HoldBranch}
	case d.item.Kind == parse.Hypothesis:
		return []Hold{HoldHypothesis}
	case statement.Label(d.item.Kind) == "":
		return []Hold{HoldKind}
	case d.item.Status == parse.Resolved:
		return []Hold{HoldResolved}
	case hasSecret(d):
		return []Hold{HoldSecret}
	default:
		return liftableHoldsOn(d.item, options)
	}
}

func hasSecret(d draft) bool {
	if d.item.HasSecret || d.hasSecretReason {
		return true
	}
	// An item that a program built has not been checked by parse.ReadSnapshot.
	return len(secret.Find(d.item.Summary+"\n"+d.rationale+"\n"+string(d.item.Raw))) > 0
}

func liftableHoldsOn(item parse.Item, options Options) []Hold {
	minConfidence := cmp.Or(options.MinConfidence, parse.High)
	minSourceTurns := defaultMinSourceTurns
	if options.MinSourceTurns != nil {
		minSourceTurns = *options.MinSourceTurns
	}

	var holds []Hold
	if item.Status == parse.Tentative && !options.IncludeTentative {
		holds = append(holds, HoldTentative)
	}
	if item.Status == parse.Superseded && !options.IncludeSuperseded {
		holds = append(holds, HoldSuperseded)
	}
	if !item.Confidence.AtLeast(minConfidence) {
		holds = append(holds, HoldConfidence)
	}
	if len(item.Turns()) < minSourceTurns {
		holds = append(holds, HoldTurns)
	}
	return holds
}
