package sentence

import (
	"slices"
	"strings"
)

// Polarity is what a heading, or a line that leads into a list, makes of the text under it.
// Where several apply, the greatest wins.
type Polarity uint8

const (
	// Affirming leaves the text as it stands.
	Affirming Polarity = iota
	// Reporting marks a record, such as "Legacy billing". It may still be true, but must not be rewritten.
	Reporting
	// Forbidding marks a list such as "What not to do". Its items count only if they are prohibitions themselves.
	Forbidding
	// Dismissing marks text of which nothing counts, such as that under "Rejected".
	Dismissing
)

var (
	dismissals = []string{
		"rejected", "stopped", "dropped", "removed", "abandoned", "considered", "tried", "superseded", "replaced",
		"tentative", "obsolete", "deprecated", "previously", "formerly",
	}
	// possibleDismissals also have an ordinary sense: compare "Design history" with "Order history service".
	possibleDismissals = []string{
		"old", "former", "legacy", "archived", "idea", "ideas", "alternatives", "questions", "history",
	}
	prohibitions = []string{"forbidden", "prohibited", "banned", "disallowed", "nots", "donts", "antipatterns"}
)

func isDismissal(word string) bool    { return slices.Contains(dismissals, word) }
func mayBeDismissal(word string) bool { return slices.Contains(possibleDismissals, word) }
func isProhibition(word string) bool  { return slices.Contains(prohibitions, word) }

// PolarityOf reads a heading, a label or a line that leads into a list.
func PolarityOf(label string) Polarity {
	all := Words(strings.ReplaceAll(strings.ToLower(label), "anti-", "anti"))
	if len(all) == 0 {
		return Affirming
	}
	last := all[len(all)-1]
	switch {
	case slices.ContainsFunc(all, isDismissal) || mayBeDismissal(last):
		return Dismissing
	case slices.ContainsFunc(all, IsNegation) || slices.ContainsFunc(all, isProhibition):
		return Forbidding
	case slices.ContainsFunc(all, mayBeDismissal):
		return Reporting
	default:
		return Affirming
	}
}
