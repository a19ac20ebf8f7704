package workspace

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
)

// FindEverywhere returns every store of the user, for every agent that we know, or only for the chosen one. It
// takes the private stores in the user's home, and the stores in each project that an agent has a record of, and in
// the current one. It reads no store, and one that cannot be read is among the places.
func (w Workspace) FindEverywhere() ([]Place, []Notice, error) {
	f := newFinder(w)
	places := f.privateStores()
	for _, project := range f.knownProjects() {
		places = append(places, f.storesOfProject(project)...)
	}
	places = distinct(places)
	if f.Agent != nil {
		places = filter(places, f.isOfChosenAgent)
	}
	if len(places) > 0 {
		return places, f.notices, nil
	}
	tried := []string{"looked in this project, and in each that Claude Code or Gemini CLI has a record of"}
	for _, id := range agent.IDs() {
		if folder := f.agentFolder(id); folder != "" {
			tried = append(tried, "and in "+folder)
		}
	}
	return nil, f.notices, hint.Add(ErrNoStore, "%s", strings.Join(tried, "\n"))
}

// privateStores returns the stores in the agents' folders in the user's home.
func (f *finder) privateStores() []Place {
	var places []Place
	for _, known := range agent.All() {
		places = append(places, f.privateStoresOf(known)...)
	}
	return places
}

func (f *finder) privateStoresOf(owner *agent.Agent) []Place {
	config := f.agentFolder(owner.ID)
	if config == "" {
		return nil
	}
	var places []Place
	for _, pattern := range owner.Home.Stores {
		for _, folder := range f.storeFolders(config, pattern) {
			if store := privateStoreAt(folder, owner.ID); store.exists {
				places = append(places, f.ownerFinder().traced(store.place, folder))
			}
		}
	}
	return places
}

// storeFolders is matchingFolders, but also gives the path through a folder that cannot be entered,
// and a notice for one that cannot be listed. Neither should hide a store without a word.
func (f *finder) storeFolders(config, pattern string) []string {
	fixed, _, hasWildcard := strings.Cut(pattern, "*")
	if !hasWildcard {
		return []string{filepath.Join(config, pattern)}
	}
	if listed := filepath.Join(config, path.Dir(fixed+"*")); mayNotList(listed) {
		f.noticeLocked(listed)
	}
	head, tail, _ := strings.Cut(pattern, "*/")
	if tail == "" {
		return matchingFolders(config, pattern)
	}
	folders := matchingFolders(config, head+"*")
	for i := range folders {
		folders[i] = filepath.Join(folders[i], tail)
	}
	return folders
}

// knownProjects returns the current project, and each that Claude Code or Gemini CLI has worked in and that still
// exists. A repository counts once, however many work trees it has.
func (f *finder) knownProjects() []string {
	owners := f.ownerFinder()
	folders := slices.Sorted(maps.Values(owners.geminiProjects))
	claude := f.ClaudeProjects()
	for _, name := range claude.names {
		folders = append(folders, owners.claudeProject(filepath.Join(claude.folder, name)))
	}
	projects := []string{ProjectOf(f.Dir)}
	seen := map[string]bool{MainCheckout(projects[0]): true}
	for _, folder := range folders {
		if !filepath.IsAbs(folder) || !diskpath.IsFolder(folder) {
			continue
		}
		project := ProjectOf(diskpath.Real(folder))
		if main := MainCheckout(project); !seen[main] {
			seen[main] = true
			projects = append(projects, main)
		}
	}
	return projects
}

// storesOfProject returns the stores in a project, and Claude Code's own if the settings have moved it.
func (f *finder) storesOfProject(project string) []Place {
	var places []Place
	if own, settings := f.claudeStore(project); settings.folder != "" {
		if !diskpath.Within(project, own.folder) { // then the user's settings have given all projects one store
			own.place.Project = ""
		}
		places = own.places()
	}
	if _, inGit := WorkTree(project); inGit {
		return append(places, f.admitted(searchFolder(project, false))...)
	}
	// Outside Git, a store further down belongs to some other project.
	folders := slices.Concat([]string{project}, usualFolders(project), subagentFolders(project))
	return append(places, f.admitted(admit(indexesOf(folders), project, false))...)
}
