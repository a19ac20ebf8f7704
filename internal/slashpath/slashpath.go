// Package slashpath adds to package path what memory stores need.
package slashpath

import (
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/words"
)

// IsType reports whether word is one of the memory types, with which file names often start.
func IsType(word string) bool {
	return slices.Contains([]string{"user", "feedback", "project", "reference"}, strings.ToLower(word))
}

// Stem returns a file's name without its folder and extension.
func Stem(file string) string {
	name := path.Base(file)
	return strings.TrimSuffix(name, path.Ext(name))
}

// CutType splits a stem such as "feedback_testing" into its memory type and the rest.
func CutType(stem string) (memoryType, rest string) {
	if at := strings.IndexAny(stem, "_- "); at > 0 && at+1 < len(stem) && IsType(stem[:at]) {
		return strings.ToLower(stem[:at]), stem[at+1:]
	}
	return "", stem
}

// Escapes reports whether a clean relative path leaves its root.
func Escapes(file string) bool {
	return file == ".." || strings.HasPrefix(file, "../")
}

// Rel returns the path that leads from folder to file. Both are clean, and relative to the same root.
func Rel(folder, file string) string {
	up := ""
	for ; folder != "." && folder != "/"; folder = path.Dir(folder) {
		if rest, ok := strings.CutPrefix(file, folder+"/"); ok {
			return up + rest
		}
		up += "../"
	}
	return up + file
}

// LooseKey returns a name without what people vary: letter case, separators and Unicode form.
func LooseKey(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, words.Fold(name))
}
