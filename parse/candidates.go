package parse

import (
	"path"
	"slices"

	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/storefile"
)

// candidatesFor returns the files to which a missing one may have been renamed or moved.
func (r *reader) candidatesFor(missing string) []string {
	files := r.names.similarTo(missing)
	if storefile.IsProjectDocument(missing) {
		// Any folder may have a README.md, so one in another folder is not the same file.
		files = slices.DeleteFunc(files, func(file string) bool { return path.Dir(file) != path.Dir(missing) })
	}
	if r.InFolder(missing) {
		return files
	}
	files = append(files, r.similarNeighbors(missing)...)
	return slices.DeleteFunc(files, func(file string) bool { return file == r.Memory.Path })
}

// similarNeighbors returns the files beside a missing one whose names differ
// from its name only by letter case, separators or a type prefix.
func (r *reader) similarNeighbors(missing string) []string {
	folder := r.tree.Find(path.Dir(missing))
	if !folder.IsFolder() {
		return nil
	}
	var files []string
	for _, name := range r.folders.namesLike(path.Base(missing), folder) {
		files = append(files, slashpath.Child(folder.Path, name))
	}
	return files
}
