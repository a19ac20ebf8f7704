// Package nearest finds the name that a mistyped one was meant to be.
package nearest

import (
	"strings"

	"github.com/xrash/smetrics"
)

// maxNameLength bounds the cost of an edit distance, which is quadratic in the length of the names.
const maxNameLength = 255

// Name returns the name that is the fewest edits away from typed, ignoring letter case. Among equals it returns the
// first. It returns false if no name is close enough to be worth suggesting.
func Name[Text ~string](typed string, names []Text) (Text, bool) {
	var closest Text
	if len(typed) > maxNameLength {
		return closest, false
	}
	typed = strings.ToLower(typed)
	maxEdits := allowedEdits(len(typed))
	for _, name := range names {
		lengthDifference := max(len(name)-len(typed), len(typed)-len(name))
		if lengthDifference > maxEdits {
			continue
		}
		const insertCost, deleteCost, replaceCost = 1, 1, 1
		edits := smetrics.WagnerFischer(typed, strings.ToLower(string(name)), insertCost, deleteCost, replaceCost)
		if edits <= maxEdits {
			closest = name
			maxEdits = edits - 1
		}
	}
	return closest, closest != ""
}

// allowedEdits is a quarter of a long name, and two edits for a shorter one, but never more than half of it.
func allowedEdits(length int) int {
	return max(length/4, min(2, length/2))
}
