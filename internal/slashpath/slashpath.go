// Package slashpath adds a few functions to package path, for paths with forward slashes.
package slashpath

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/claude-memories/claude-memories/internal/words"
)

// Stem returns a file's name without its folder and extension.
func Stem(file string) string {
	name := path.Base(file)
	return strings.TrimSuffix(name, path.Ext(name))
}

// Child returns the path of a name in a folder. It is quicker than path.Join, because it cleans nothing.
func Child(folder, name string) string {
	if folder == "." {
		return name
	}
	return folder + "/" + name
}

// Dir returns the folder of a clean relative path. It is quicker than path.Dir, because it cleans nothing.
func Dir(file string) string {
	lastSlash := strings.LastIndexByte(file, '/')
	if lastSlash < 0 {
		return "."
	}
	return file[:lastSlash]
}

// IsAbsolute reports whether a path starts at the root, at the home folder or at a Windows drive.
func IsAbsolute(file string) bool {
	hasDrive := len(file) > 2 && file[1:3] == ":/"
	return hasDrive || strings.HasPrefix(file, "/") || strings.HasPrefix(file, "~/")
}

// NormalForm returns a name in Unicode's composed form. A Mac may store "é" as two characters.
func NormalForm(name string) string {
	if words.IsASCII(name) {
		return name
	}
	return norm.NFC.String(name)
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
