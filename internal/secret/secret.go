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
	// Uncertain is true for a password, which is known only by its label and by looking random.
	Uncertain bool
}

// Find returns the credentials in text. They are in order, and do not overlap.
func Find(text string) []Match {
	certain := merge(findPrivateKeys(text), findTokens(text))
	return merge(certain, findPasswords(text))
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
// It keeps the first characters of a token, which tell a person what kind of value stood there.
func Mask(text string, matches []Match) string {
	if len(matches) == 0 {
		return text
	}
	const prefixLength = 4
	masked := []byte(text)
	for _, match := range matches {
		start := match.Start
		if !match.Uncertain {
			start += prefixLength
		}
		for i := start; i < match.End; i++ {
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

// HideValue is like [Hide], for the value of a key in structured data. The key may label the value as a password.
func HideValue(key, value string) string {
	if len(value) < shortestPassword {
		return value
	}
	if kindOfLabel(key) == "" {
		return Hide(value)
	}
	const label = "password: "
	return Hide(label + value)[len(label):]
}

// Leaks reports whether excerpt, which consists of whole lines of source, shows part of a credential in source.
func Leaks(excerpt, source string) bool {
	parts := secretParts(source)
	if len(parts) == 0 {
		return false
	}
	// A search for each part would take quadratic time on a file that is full of secrets.
	for word := range strings.FieldsSeq(excerpt) {
		// In a patch, a line starts with "+" or "-".
		if parts[word] || parts[word[1:]] {
			return true
		}
	}
	return false
}

// secretParts returns each word of text that has a telling part of a credential in it.
func secretParts(text string) map[string]bool {
	matches := Find(text)
	if len(matches) == 0 {
		return nil
	}
	masked := Mask(text, matches)
	parts := map[string]bool{}
	offset := 0
	for word := range strings.FieldsSeq(text) {
		offset += strings.Index(text[offset:], word)
		// Shorter words are those of a key's opening line, such as "PRIVATE".
		if len(word) >= shortestPassword && masked[offset:offset+len(word)] != word {
			parts[word] = true
		}
		offset += len(word)
	}
	return parts
}
