// Package storefile knows what the names of a store's files and folders mean.
// Its paths are clean, and have forward slashes.
package storefile

import (
	"path"
	"slices"
	"strings"
)

// IsType reports whether word is one of the four memory types, with which file names often start.
func IsType(word string) bool {
	return slices.Contains([]string{"user", "feedback", "project", "reference"}, strings.ToLower(word))
}

// CutType splits a stem such as "feedback_testing" into its memory type and the rest.
// For a stem that starts with no type, it returns "" and the whole stem.
func CutType(stem string) (memoryType, rest string) {
	separator := strings.IndexAny(stem, "_- ")
	if separator <= 0 || separator == len(stem)-1 || !IsType(stem[:separator]) {
		return "", stem
	}
	return strings.ToLower(stem[:separator]), stem[separator+1:]
}

// IsProjectDocument reports whether a file belongs to the project rather than to its memory,
// wherever it lies: a README.md, or an agent's instructions in CLAUDE.md.
func IsProjectDocument(file string) bool {
	name := path.Base(file)
	return strings.EqualFold(name, "README.md") || name == "CLAUDE.md"
}

// IsDailyNote reports whether a file's name starts with a date, as "2026-03-02-standup.md" does.
func IsDailyNote(file string) bool {
	const shape = "0000-00-00"
	name := path.Base(file)
	if len(name) < len(shape) {
		return false
	}
	for i := range len(shape) {
		c := name[i]
		if '0' <= c && c <= '9' {
			c = '0'
		}
		if c != shape[i] {
			return false
		}
	}
	return true
}
