package stale

import (
	"maps"
	"path"
	"slices"

	"github.com/claude-memories/claude-memories/internal/gitlog"
)

// pathRemoval returns how the path of a mention came to be gone. It reports false if the mention names something that
// exists, or something that Git never had: those are examples, plans, build outputs and other projects' files.
func (c *Checker) pathRemoval(found mention, note *Note) (Removal, bool) {
	noteFolder := ""
	if note.Path != "" {
		noteFolder = path.Dir(note.Path)
	}
	readings := readingsOf(found, noteFolder, c.project.Roots)
	for _, read := range readings {
		removal, wasRemoved := c.removalOf(read)
		if !wasRemoved || slices.ContainsFunc(readings, c.exists) {
			continue
		}
		if removal.Kind == MovedPath {
			replacement, isSafe := respell(found, read, removal.MovedTo)
			if isSafe && removal.isCertain {
				removal.Replacement = replacement
			}
		}
		return removal, true
	}
	return Removal{}, false
}

func (c *Checker) exists(read reading) bool {
	mayBeImport := path.Ext(read.path) == "" && c.present().hasModule(read.path)
	return mayBeImport || c.present().has(read.path)
}

func (c *Checker) isFile(file string) bool {
	_, found := slices.BinarySearch(c.project.Files, file)
	return found
}

// removalOf judges one reading. Many notes name the same paths, so it remembers each answer.
func (c *Checker) removalOf(read reading) (Removal, bool) {
	removal, known := c.removals[read]
	if !known {
		removal = c.findRemoval(read)
		c.removals[read] = removal
	}
	return removal, removal.Subject != ""
}

// findRemoval returns the zero value if the reading is of nothing that was removed.
func (c *Checker) findRemoval(read reading) Removal {
	oldPath, fate, wasRemoved := c.newestRemoval(read)
	if !wasRemoved || c.isInOtherTree(oldPath) {
		return Removal{}
	}
	removal := Removal{
		Kind:     RemovedPath,
		Subject:  read.path,
		Commit:   c.log.Commit(fate.Age),
		OldPath:  oldPath,
		MovedTo:  fate.MovedTo,
		age:      fate.Age,
		lastFile: fate.LastFile,
	}
	if fate.MovedTo != "" && oldPath == read.path {
		removal.Kind = MovedPath
		removal.isCertain = fate.Certain
		return removal
	}
	// The note may mean another file with the same ending, such as that of one package among several.
	if read.from == "." && !path.IsAbs(read.start) && len(c.present().endingIn(read.path)) > 0 {
		return Removal{}
	}
	return removal
}

// newestRemoval returns the removed path that a reading names in full, or else the last removed one with that ending.
func (c *Checker) newestRemoval(read reading) (oldPath string, newest gitlog.Fate, found bool) {
	var candidates []string
	switch {
	case c.removed.has(read.path):
		candidates = []string{read.path}
	case read.mayBeEnding():
		candidates = c.removed.endingIn(read.path)
	}
	for _, candidate := range candidates {
		// The folder of a removed file is among the removed paths, even if it has other files left.
		if isVendored(candidate) || c.present().has(candidate) {
			continue
		}
		fate, _ := c.log.Fate(candidate, c.isFile)
		if !found || fate.Age < newest.Age {
			oldPath, newest, found = candidate, fate, true
		}
	}
	return oldPath, newest, found
}

// isInOtherTree reports whether a folder on the way to a path has become a submodule or a symbolic link,
// where the path may well exist.
func (c *Checker) isInOtherTree(file string) bool {
	for folder := range gitlog.Folders(file) {
		if c.isFile(folder) {
			return true
		}
	}
	return false
}

// withoutUntracked drops the suspects whose path Git only stopped tracking.
func (c *Checker) withoutUntracked(suspects []suspect) ([]suspect, error) {
	files := map[string]bool{}
	for _, s := range suspects {
		if s.Kind != RemovedName {
			files[s.lastFile] = true
		}
	}
	if len(files) == 0 {
		return suspects, nil
	}
	// A folder is judged by one of its files, since a pattern such as "generated/*" does not match the folder itself.
	ignored, err := c.repository.Ignored(slices.Sorted(maps.Keys(files)))
	if err != nil {
		return nil, err
	}
	onDisk := map[string]bool{}
	return slices.DeleteFunc(suspects, func(s suspect) bool {
		if s.Kind == RemovedName {
			return false
		}
		if _, known := onDisk[s.OldPath]; !known && !c.project.IndexOnly {
			onDisk[s.OldPath] = c.repository.InWorkTree(s.OldPath)
		}
		return ignored[s.lastFile] || onDisk[s.OldPath]
	}), nil
}
