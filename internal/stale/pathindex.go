package stale

import (
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/gitlog"
)

// A pathIndex finds paths by their ending. It groups them by last name, without extensions.
type pathIndex map[string][]string

func newPathIndex(paths []string) pathIndex {
	index := pathIndex{}
	for _, file := range paths {
		index.add(file)
	}
	return index
}

// newTreeIndex indexes files, which are in order, and the folders that hold them.
func newTreeIndex(files []string) pathIndex {
	index := pathIndex{}
	previous := ""
	for _, file := range files {
		index.add(file)
		for folder := range gitlog.Folders(file) {
			if strings.HasPrefix(previous, folder+"/") {
				break
			}
			index.add(folder)
		}
		previous = file
	}
	return index
}

func (index pathIndex) add(file string) {
	index[indexKey(file)] = append(index[indexKey(file)], file)
}

func indexKey(file string) string {
	name := strings.TrimLeft(path.Base(file), ".")
	stem, _, _ := strings.Cut(name, ".")
	return stem
}

func (index pathIndex) has(file string) bool {
	return slices.Contains(index[indexKey(file)], file)
}

// endingIn returns the paths whose last names are those of ending.
func (index pathIndex) endingIn(ending string) []string {
	var found []string
	for _, file := range index[indexKey(ending)] {
		if endsIn(file, ending) {
			found = append(found, file)
		}
	}
	return found
}

// hasModule reports whether ending names a file without its extension, as an import does.
func (index pathIndex) hasModule(ending string) bool {
	return slices.ContainsFunc(index[indexKey(ending)], func(file string) bool {
		return endsIn(strings.TrimSuffix(file, path.Ext(file)), ending)
	})
}

func endsIn(file, ending string) bool {
	start, found := strings.CutSuffix(file, ending)
	atBoundary := start == "" || strings.HasSuffix(start, "/")
	return found && atBoundary
}

// vendorFolders hold other people's code, which comes and goes with a package manager.
var vendorFolders = []string{
	".venv", "Pods", "bower_components", "node_modules", "site-packages", "third_party", "vendor", "venv",
}

func isVendored(file string) bool {
	return containsAny(strings.Split(file, "/"), vendorFolders)
}
