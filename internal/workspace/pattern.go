package workspace

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/diskpath"
)

// endsWith reports whether the last names of a path match a pattern, such as ".gemini/tmp/*/memory".
func endsWith(folder, pattern string) bool {
	_, matches := cutEnd(folder, pattern)
	return matches
}

// cutEnd returns the folder above the names that match a pattern at the end of a path.
func cutEnd(folder, pattern string) (above string, matches bool) {
	for ; pattern != "."; pattern = path.Dir(pattern) {
		if matched, _ := path.Match(path.Base(pattern), filepath.Base(folder)); !matched {
			return "", false
		}
		folder = filepath.Dir(folder)
	}
	return folder, true
}

// matchingFolders returns the folders below base that match a pattern, in order of
// their names. Unlike [filepath.Glob], it takes no character of base for a wildcard.
func matchingFolders(base, pattern string) []string {
	folders := []string{base}
	for name := range strings.SplitSeq(pattern, "/") {
		var matches []string
		for _, folder := range folders {
			matches = append(matches, childrenMatching(folder, name)...)
		}
		folders = matches
	}
	return folders
}

func childrenMatching(folder, name string) []string {
	if strings.Contains(name, "*") {
		return slices.DeleteFunc(subFolders(folder), func(child string) bool { return !endsWith(child, name) })
	}
	child := filepath.Join(folder, name)
	if diskpath.IsFolder(child) {
		return []string{child}
	}
	return nil
}

// skippedFolders hold other people's files, or test fixtures.
var skippedFolders = []string{".git", "node_modules", "vendor", "testdata"}

// subFolders lists the folders in a folder, and the links to folders, apart from skippedFolders.
func subFolders(folder string) []string {
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed holds no store that could be read
	var folders []string
	for _, entry := range entries {
		isLink := entry.Type()&fs.ModeSymlink != 0
		if !entry.IsDir() && !isLink {
			continue
		}
		child := filepath.Join(folder, entry.Name())
		isFolder := entry.IsDir() || diskpath.IsFolder(child)
		if isFolder && !slices.Contains(skippedFolders, entry.Name()) {
			folders = append(folders, child)
		}
	}
	return folders
}
