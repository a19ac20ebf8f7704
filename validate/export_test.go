package validate

import "slices"

// NeedsHistory reports whether a rule reads what Git knows. Such rules have tests of their own.
func NeedsHistory(rule Rule) bool {
	return slices.ContainsFunc(historyRules, func(other Rule) bool { return other.Code == rule.Code })
}
