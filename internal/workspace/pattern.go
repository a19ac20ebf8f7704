package workspace

import (
	"io/fs"
	"math"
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
	lister := folderLister{namesLeft: noLimit}
	return lister.subFoldersOfAll([]string{folder})
}

// noLimit is more names than any search lists.
const noLimit = math.MaxInt32 - 1

// A folderLister lists folders until it has read a given number of names.
type folderLister struct {
	namesLeft int
}

// subFoldersOfAll returns the subFolders of each folder in turn. If it
// runs out of names, it returns none, so that no result depends on the order in which the disk gives them.
func (l *folderLister) subFoldersOfAll(folders []string) []string {
	var all []string
	for _, folder := range folders {
		entries := readSomeEntries(folder, l.namesLeft+1)
		if len(entries) > l.namesLeft {
			l.namesLeft = 0
			return nil
		}
		l.namesLeft -= len(entries)
		first := len(all)
		for _, entry := range entries {
			if isSearchedFolder(folder, entry) {
				all = append(all, filepath.Join(folder, entry.Name()))
			}
		}
		slices.Sort(all[first:])
	}
	return all
}

// readSomeEntries returns no entries for a folder that cannot be listed, which holds no store that could be read.
func readSomeEntries(folder string, maxEntries int) []fs.DirEntry {
	file, err := openWithoutWaiting(folder)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // it was only read
	entries, _ := file.ReadDir(maxEntries)
	return entries
}

func isSearchedFolder(parent string, entry fs.DirEntry) bool {
	if slices.Contains(skippedFolders, entry.Name()) {
		return false
	}
	if entry.Type()&fs.ModeSymlink != 0 {
		return diskpath.IsFolder(filepath.Join(parent, entry.Name()))
	}
	return entry.IsDir()
}
