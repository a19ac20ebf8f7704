package stale

import (
	"maps"
	"slices"

	"github.com/claude-memories/claude-memories/internal/gitlog"
)

// removedNamesIn returns the names in notes that are gone. If Git cannot tell, it sets NamesErr and returns none.
func (c *Checker) removedNamesIn(notes []*Note) map[string]Removal {
	if c.project.Recent == 0 {
		return nil
	}
	mentioned := map[string]bool{}
	for _, note := range notes {
		for found := range mentionsIn(note.File) {
			if found.form == quotedName {
				mentioned[found.text] = true
			}
		}
	}
	removals, err := c.removedNames(mentioned)
	if err != nil {
		c.NamesErr = err
		return nil
	}
	return removals
}

// removedNames returns those of the mentioned names that a recent commit removed from the code.
// A name counts as removed if a removed line declared it, and no code has it any more, even in a comment.
func (c *Checker) removedNames(mentioned map[string]bool) (map[string]Removal, error) {
	removals := map[string]Removal{}
	if len(mentioned) == 0 {
		return removals, nil
	}
	err := c.repository.EachRemovedLine(c.project.Commits[:c.project.Recent], func(line gitlog.Line) {
		for _, name := range declaredNames(line, mentioned) {
			if newer, found := removals[name]; !found || line.Age < newer.age {
				removals[name] = Removal{
					Kind:    RemovedName,
					Subject: name,
					Commit:  c.log.Commit(line.Age),
					OldPath: line.Path,
					age:     line.Age,
				}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	// Most often a declaration was only edited, so a look at its own file saves a search of them all.
	if files := c.filesThatDeclared(removals); len(files) > 0 {
		if err := c.dropNamesFoundIn(files, removals); err != nil {
			return nil, err
		}
	}
	return removals, c.dropNamesFoundIn(nil, removals)
}

// declaredNames returns the names among wanted that a line declares.
func declaredNames(line gitlog.Line, wanted map[string]bool) []string {
	const longestDeclaration = 500
	if len(line.Text) > longestDeclaration {
		return nil
	}
	var names []string
	for _, span := range identifiers(line.Text) {
		name := span.In(line.Text)
		if wanted[name] && isCode(line.Path) && !isVendored(line.Path) && declares(line.Text, span) {
			names = append(names, name)
		}
	}
	return names
}

// filesThatDeclared returns the files that held the declarations, if they still exist.
func (c *Checker) filesThatDeclared(removals map[string]Removal) []string {
	const mostFiles = 50 // they go on a command line
	var files []string
	for _, removal := range removals {
		if c.isFile(removal.OldPath) {
			files = append(files, removal.OldPath)
		}
	}
	slices.Sort(files)
	files = slices.Compact(files)
	return files[:min(len(files), mostFiles)]
}

// dropNamesFoundIn deletes from removals each name that one of files still has. With no files, it searches them all.
func (c *Checker) dropNamesFoundIn(files []string, removals map[string]Removal) error {
	if len(removals) == 0 {
		return nil
	}
	return c.repository.FindWords(slices.Sorted(maps.Keys(removals)), files, func(file, name string) {
		if isCode(file) {
			delete(removals, name)
		}
	})
}
