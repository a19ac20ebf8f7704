package workspace

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/hint"
)

// This file finds the stores that a command works on if the user names none.

// byDefault returns at least one place, or an error.
func (f *finder) byDefault() ([]Place, error) {
	if _, err := os.Stat(f.Dir); err != nil {
		err = fmt.Errorf("the working directory, %s, cannot be reached: %w", f.Dir, diskpath.Cause(err))
		return nil, hint.Add(err, "change to another, or name the store by its absolute path")
	}
	places := f.inProject(f.Dir)
	if f.Agent != nil {
		places = f.ofChosenAgent(places)
	} else if !slices.ContainsFunc(places, Place.hasMemoryFile) {
		places = f.withPrivateStore(places)
	}
	if len(places) == 0 {
		return nil, f.noStoreError()
	}
	return places, nil
}

// withPrivateStore adds an agent's own store to those of a project that has no MEMORY.md.
func (f *finder) withPrivateStore(places []Place) []Place {
	own, settings := f.claudeStore(f.Dir)
	places = distinct(append(own.places(), places...))
	if len(places) > 0 || settings.movedOut != nil {
		return places
	}
	if gemini := f.geminiStore(f.Dir); gemini.exists {
		return gemini.places()
	}
	// Codex's store serves every project, so it must not hide that this one has lost its own.
	if codex := f.userWideStore(agent.Codex); codex.exists && f.adoptionAdvice() == "" {
		return codex.places()
	}
	return nil
}

// ofChosenAgent returns the chosen agent's stores in the project, or else its private store.
// If it has neither, the project's stores are read by its conventions.
func (f *finder) ofChosenAgent(inProject []Place) []Place {
	if chosen := filter(inProject, f.isOfChosenAgent); len(chosen) > 0 {
		return chosen
	}
	if own := f.ownStore(f.Agent.ID, f.Dir); own.exists {
		return own.places()
	}
	return f.readAsChosenAgents(filter(inProject, func(place Place) bool {
		// Serena's folder, say, is no store of Cline's unless the user names it.
		return place.Agent.ID == agent.ClaudeCode || !isFolderOf(place.Agent, place.Folder())
	}))
}

func (f *finder) isOfChosenAgent(place Place) bool {
	return place.Agent == f.Agent
}

// readAsChosenAgents gives the preferred places the layout of the chosen agent.
func (f *finder) readAsChosenAgents(places []Place) []Place {
	places = slices.Clone(Preferred(places))
	for i, place := range places {
		if filepath.Base(place.Folder()) == f.Agent.Layout.TopicFolder { // then the store is the folder above
			above, found := indexNamed(filepath.Dir(place.Folder()), claudecode.MemoryFile)
			above.absent = !found
			place = placeOf(above)
		}
		place.Agent = f.Agent
		places[i] = place
	}
	return places
}

// noStoreError says where a search without a path has looked, and what the user can do.
func (f *finder) noStoreError() error {
	if settings := f.claudeSettings(f.Dir); settings.movedOut != nil {
		err := fmt.Errorf("%w: %w", ErrNoStore, settings.movedOut)
		return hint.Add(err, "if you trust that file, give the PATH: %s", hint.Shell(settings.movedOut.folder))
	}
	folders := slices.Compact([]string{f.Dir, ProjectOf(f.Dir)})
	lines := []string{
		"name one by its PATH, with --agent if its layout is not recognised. These were tried:",
		searchPatterns(),
		"in " + english.List(folders, "and"),
	}
	agentsTried := []agent.ID{agent.ClaudeCode, agent.Gemini, agent.Codex}
	if f.Agent != nil {
		agentsTried = []agent.ID{f.Agent.ID}
	}
	for _, id := range agentsTried {
		own := f.ownStore(id, f.Dir)
		if where := cmp.Or(own.folder, f.agentFolder(id)); where != "" && !own.exists {
			lines = append(lines, fmt.Sprintf("and %s's own, in %s", agent.Get(id).Layout.AgentName, where))
		}
	}
	if advice := f.adoptionAdvice(); advice != "" {
		lines = append(lines, advice)
	}
	return hint.Add(ErrNoStore, "%s", strings.Join(lines, "\n"))
}

// inProject returns the stores of folder and, unless one of those has a MEMORY.md, those of its project's root.
func (f *finder) inProject(folder string) []Place {
	places := f.admitted(searchFolder(folder, false))
	root := ProjectOf(folder)
	if root == folder || slices.ContainsFunc(places, Place.hasMemoryFile) {
		return places
	}
	inRoot := f.admitted(searchFolder(root, false))
	if len(places) > 0 { // the nearer stores win over all but a MEMORY.md
		inRoot = filter(inRoot, Place.hasMemoryFile)
	}
	return distinct(append(inRoot, places...))
}
