package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/parse"
)

// This file helps a project that was renamed or moved to get its store back.

// AdoptionCommands returns the shell commands that make a stranded store of Claude Code's the
// store of another project. Each is to run only if the one before it succeeded. None can overwrite a note.
func (w Workspace) AdoptionCommands(stranded Place, newProject string) []string {
	target := w.defaultClaudeFolder(newProject)
	if target == "" || stranded.Agent.ID != agent.ClaudeCode {
		return nil
	}
	// If the target were there, mv would put the store inside it. rmdir removes only an empty folder.
	makeRoom := hint.Shell("mkdir", "-p", filepath.Dir(target))
	if diskpath.Exists(target) {
		makeRoom = hint.Shell("rmdir", target)
	}
	// If the old store is only a link, to the user's dotfiles say, it is the link that must move.
	source := w.defaultClaudeFolder(stranded.Project)
	if diskpath.Real(source) != stranded.Folder() {
		source = stranded.Folder()
	}
	return []string{makeRoom, hint.Shell("mv", source, target)}
}

// AdoptionNotices gives the advice on stranded stores that comes with [ErrNoStore], for a command that goes on
// without a store and so prints no error.
func (w Workspace) AdoptionNotices() []Notice {
	var notices []Notice
	for line := range strings.Lines(newFinder(w).adoptionAdvice()) {
		notices = append(notices, Notice(strings.TrimSuffix(line, "\n")))
	}
	return notices
}

// adoptionAdvice names the stranded stores that are likeliest to be the current project's, and says how to
// adopt each. It returns "" if there is none.
func (f *finder) adoptionAdvice() string {
	const maxNamed = 3
	if f.claudeSettings(f.Dir).folder != "" { // then the store does not depend on the project's path
		return ""
	}
	project := MainCheckout(ProjectOf(f.Dir))
	likeliest := f.likeliestStranded(project)
	var lines []string
	for _, place := range likeliest[:min(len(likeliest), maxNamed)] {
		lines = append(lines,
			place.Project+" is gone, and its store is stranded. If that was this project, adopt the store:",
			"  "+strings.Join(f.AdoptionCommands(place, project), " && "))
	}
	return strings.Join(lines, "\n")
}

// likeliestStranded returns the stranded stores that share the highest likelihood, if that is above zero.
func (f *finder) likeliestStranded(project string) []Place {
	var likeliest []Place
	highest := 1
	for _, place := range f.privateStoresOf(agent.Get(agent.ClaudeCode)) {
		if !place.Stranded {
			continue
		}
		score := f.likelihood(place, project)
		if score > highest {
			likeliest, highest = nil, score
		}
		if score == highest {
			likeliest = append(likeliest, place)
		}
	}
	return likeliest
}

// likelihood scores the evidence that a stranded store belongs to a project.
func (f *finder) likelihood(stranded Place, project string) int {
	const (
		sameName   = 2 // the project was moved
		sameParent = 1 // the project was renamed, or a neighbour was deleted
		filesMatch = 3
		// One or two paths prove little: many projects have a src/main.go.
		minPaths = 3
	)
	score := 0
	// Without a transcript only the slug of the old path is known, so slugs are compared.
	if strings.HasSuffix(claudecode.Slug(stranded.Project), "-"+claudecode.Slug(filepath.Base(project))) {
		score += sameName
	}
	if filepath.Dir(stranded.Project) == filepath.Dir(project) {
		score += sameParent
	}
	named, existing := f.countNamedPaths(stranded, project)
	switch {
	case existing >= minPaths && existing*2 >= named:
		score += filesMatch
	case existing == 0 && named >= minPaths && hasSourceFolder(project):
		score -= sameParent
	}
	return score
}

// hasSourceFolder is false for a project that is still empty, in which it proves nothing that a file is missing.
func hasSourceFolder(project string) bool {
	return slices.ContainsFunc(subFolders(project), func(folder string) bool {
		return !strings.HasPrefix(filepath.Base(folder), ".") && len(readSomeEntries(folder, 1)) > 0
	})
}

// countNamedPaths counts the relative paths in the code spans of a store, and those of them that exist in a project.
func (f *finder) countNamedPaths(place Place, project string) (named, existing int) {
	const maxBytes, maxPaths = 1 << 20, 200
	store, err := f.Open(place, parse.Options{MaxBytes: maxBytes})
	if err != nil {
		return 0, 0
	}
	paths := pathsInCodeSpans(store.Memory.Text)
	for _, topic := range store.Topics {
		paths = append(paths, pathsInCodeSpans(topic.Text)...)
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	for _, name := range paths[:min(len(paths), maxPaths)] {
		named++
		if diskpath.Exists(filepath.Join(project, name)) {
			existing++
		}
	}
	return named, existing
}

// pathsInCodeSpans returns what looks like the path of a file in a sub-folder, such as `src/tax.go`.
func pathsInCodeSpans(text string) []string {
	var paths []string
	for piece := range strings.SplitSeq(text, "`") {
		isOneWord := !strings.ContainsAny(piece, " \n\t*:<~")
		if isOneWord && strings.Contains(piece, "/") && filepath.Ext(piece) != "" && filepath.IsLocal(piece) {
			paths = append(paths, piece)
		}
	}
	return paths
}
