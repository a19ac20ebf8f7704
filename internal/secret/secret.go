// Package secret finds credentials in text, and masks them so that they cannot be printed.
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

// Find returns the credentials in text. They are in order, and do not overlap.
func Find(text string) []Match {
	return merge(findPrivateKeys(text), findTokens(text))
}

// merge joins two ordered lists of matches. Where they overlap, it keeps the match from preferred.
func merge(preferred, others []Match) []Match {
	if len(preferred) == 0 {
		return others
	}
	others = slices.DeleteFunc(others, func(match Match) bool {
		_, overlaps := slices.BinarySearchFunc(preferred, match, comparePlaces)
		return overlaps
	})
	merged := slices.Concat(preferred, others)
	slices.SortFunc(merged, comparePlaces)
	return merged
}

// comparePlaces orders matches by their start, and takes two that overlap to be equal.
func comparePlaces(a, b Match) int {
	if a.Start < b.End && b.Start < a.End {
		return 0
	}
	return cmp.Compare(a.Start, b.Start)
}

// Mask overwrites each match with asterisks, and leaves every offset and line as it was.
// It keeps the first characters, which tell a person what kind of value stood there.
func Mask(text string, matches []Match) string {
	if len(matches) == 0 {
		return text
	}
	const shown = 4
	masked := []byte(text)
	for _, match := range matches {
		for i := match.Start + shown; i < match.End; i++ {
			if strings.IndexByte(" \t\r\n", masked[i]) < 0 {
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

// Leaks reports whether excerpt shows any line of a credential that source contains.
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

// HideValue is like [Hide], for the value of a key in structured data.
func HideValue(_, value string) string {
	return Hide(value)
}
