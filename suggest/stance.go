package suggest

import (
	"slices"
	"strings"
)

// A stance is what a heading or a lead-in makes of the text under it. A later one outweighs an earlier.
type stance uint8

const (
	affirming  stance = iota
	reporting         // "Legacy billing": it may hold, and is never rewritten
	forbidding        // "What not to do": a listed item holds only if it is itself a prohibition
	dismissing        // "Rejected": nothing holds
)

var (
	dismisses = wordSet("rejected stopped dropped removed abandoned considered tried superseded replaced tentative obsolete deprecated previously formerly")
	// mayDismiss lists the words that are also ordinary, as in "Order history service".
	mayDismiss = wordSet("old former legacy archived idea ideas alternatives questions history")
	prohibits  = wordSet("forbidden prohibited banned disallowed nots donts antipatterns")
)

// hedges reports whether a word shows that a sentence reports something, and does not simply state it.
func hedges(word string) bool { return dismisses(word) || mayDismiss(word) || prohibits(word) }

func stanceOf(label string) stance {
	all := foldedWords(strings.ReplaceAll(strings.ToLower(label), "anti-", "anti"))
	switch {
	case slices.ContainsFunc(all, dismisses), len(all) > 0 && mayDismiss(all[len(all)-1]):
		return dismissing
	case slices.ContainsFunc(all, negates), slices.ContainsFunc(all, prohibits):
		return forbidding
	case slices.ContainsFunc(all, mayDismiss):
		return reporting
	}
	return affirming
}
