package filetree

import (
	"io/fs"

	"github.com/claude-memories/claude-memories/internal/slashpath"
)

// Folder is the listing of one folder. Callers must not change it.
type Folder struct {
	// Names is sorted.
	Names []string
	// Err says why the folder could not be listed.
	Err error

	modes map[string]fs.FileMode
	// spellings maps the normal Unicode form of a name to the other form in which it is stored.
	spellings map[string]string
}

// List returns the listing of the folder at a real path.
func (t *Tree) List(realPath string) *Folder {
	for tree := t; tree != nil; tree = tree.base {
		if known := tree.folders[realPath]; known != nil {
			return known
		}
	}
	entries, err := fs.ReadDir(t.project, realPath)
	folder := &Folder{
		Names:     make([]string, 0, len(entries)),
		Err:       err,
		modes:     make(map[string]fs.FileMode, len(entries)),
		spellings: map[string]string{},
	}
	for _, entry := range entries {
		folder.add(entry.Name(), entry.Type())
	}
	t.folders[realPath] = folder
	return folder
}

// Has reports whether the folder has an entry with exactly this name.
func (f *Folder) Has(name string) bool {
	_, has := f.modes[name]
	return has
}

// HasFolder reports whether the entry with this name is itself a folder. A link to a folder is not one.
func (f *Folder) HasFolder(name string) bool {
	return f.modes[name].IsDir()
}

// HasFile reports whether the entry with this name is itself a regular file. A link to a file is not one.
func (f *Folder) HasFile(name string) bool {
	return f.Has(name) && f.modes[name].IsRegular()
}

func (f *Folder) add(name string, mode fs.FileMode) {
	f.Names = append(f.Names, name)
	f.modes[name] = mode
	if normal := slashpath.NormalForm(name); normal != name {
		f.spellings[normal] = name
	}
}

// spelling returns a name in the Unicode form in which the folder stores it, and whether the folder has it.
func (f *Folder) spelling(name string) (string, bool) {
	if f.Has(name) {
		return name, true
	}
	normal := slashpath.NormalForm(name)
	if f.Has(normal) {
		return normal, true
	}
	stored, has := f.spellings[normal]
	return stored, has
}
