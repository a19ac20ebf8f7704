// Package secret spots credentials in text and masks them.
package secret

import (
	"cmp"
	"slices"
	"strings"
)

// Match is the place of one credential.
type Match struct {
	// Kind names it for a person, as in "GitHub token".
	Kind string
	// Start and End bound the bytes that must not be shown.
	Start, End int
}

// Find returns the credentials in text, in order.
func Find(text string) []Match {
	keys, found := privateKeys(text), tokens(text)
	if keys == nil {
		return found
	}
	found = slices.DeleteFunc(found, func(token Match) bool {
		_, inKey := slices.BinarySearchFunc(keys, token, compareOverlapping)
		return inKey
	})
	found = append(found, keys...)
	slices.SortFunc(found, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	return found
}

func compareOverlapping(a, b Match) int {
	if a.Start < b.End && b.Start < a.End {
		return 0
	}
	return cmp.Compare(a.Start, b.Start)
}

// Mask overwrites each match with asterisks. It keeps every offset and line,
// and the first characters, which tell a person what kind of value stood there.
func Mask(text string, matches []Match) string {
	if len(matches) == 0 {
		return text
	}
	const shown = 4
	masked := []byte(text)
	for _, match := range matches {
		for i := match.Start + shown; i < match.End; i++ {
			if !strings.ContainsRune(" \t\r\n", rune(masked[i])) {
				masked[i] = '*'
			}
		}
	}
	return string(masked)
}

// Hide returns text with its credentials masked.
func Hide(text string) string {
	return Mask(text, Find(text))
}

// Leaks reports whether excerpt shows any line of a credential that source holds.
func Leaks(excerpt, source string) bool {
	const shortestTelling = 16
	for _, match := range Find(source) {
		for piece := range strings.FieldsSeq(source[match.Start:match.End]) {
			if len(piece) >= shortestTelling && strings.Contains(excerpt, piece) {
				return true
			}
		}
	}
	return false
}
