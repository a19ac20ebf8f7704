// Package nearest finds the name that a mistyped one was meant to be.
package nearest

import (
	"strings"

	"github.com/xrash/smetrics"
)

// longestName bounds the quadratic cost of an edit distance.
const longestName = 255

// Name returns the first of the closest names, if it is close enough to be worth offering.
func Name[Text ~string](typed string, names []Text) (Text, bool) {
	var best Text
	if len(typed) > longestName {
		return best, false
	}
	typed = strings.ToLower(typed)
	allowed := max(min(2, len(typed)/2), len(typed)/4)
	for _, name := range names {
		if max(len(name)-len(typed), len(typed)-len(name)) > allowed {
			continue
		}
		if distance := smetrics.WagnerFischer(typed, strings.ToLower(string(name)), 1, 1, 1); distance <= allowed {
			best, allowed = name, distance-1
		}
	}
	return best, best != ""
}
