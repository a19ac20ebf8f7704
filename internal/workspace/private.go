package workspace

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
)

// This file finds the private stores that agents keep in the user's home.

// A privateStore is where an agent keeps its own store, whether or not there is one yet.
type privateStore struct {
	// folder is empty if the store can have no place, as for a user without a home.
	folder string
	// place is set only if the store exists.
	place  Place
	exists bool
}

// privateStoreAt looks at a folder that is known to be an agent's.
func privateStoreAt(folder string, id agent.ID) privateStore {
	store := privateStore{folder: folder}
	if folder == "" {
		return store
	}
	owner := agent.Get(id)
	index, found := indexNamed(folder, claudecode.MemoryFile)
	if !found {
		index = absentIndexIn(folder)
		found = isLocked(folder) || mayLackIndex(owner, folder)
	}
	if !found {
		return store
	}
	store.place, store.exists = trustedPlaceOf(index), true
	store.place.Agent = owner
	store.place.Project = ""
	if store.place.Scope != Subagent {
		store.place.Scope = Private
	}
	return store
}

// isLocked reports whether the user may not look into a folder, or into the one above it. If something
// further up is locked, such as a home folder that is another user's, nothing suggests that there is a store.
func isLocked(folder string) bool {
	_, err := os.Lstat(filepath.Join(folder, claudecode.MemoryFile))
	return errors.Is(err, fs.ErrPermission) && diskpath.Exists(filepath.Dir(folder))
}

// about records the project that the store serves.
func (s privateStore) about(project string) privateStore {
	if s.exists {
		s.place = s.place.about(project)
	}
	return s
}

// places returns the store as a list of one, or nothing if it does not exist.
func (s privateStore) places() []Place {
	if !s.exists {
		return nil
	}
	return []Place{s.place}
}

// claudeStore returns Claude Code's own store for a project, given the folder in which it was started.
func (f *finder) claudeStore(startFolder string) (privateStore, claudeSettings) {
	root := ProjectOf(startFolder)
	settings := f.claudeSettings(startFolder)
	folder := settings.folder
	if folder == "" && settings.movedOut == nil {
		folder = f.defaultClaudeFolder(root)
	}
	return privateStoreAt(folder, agent.ClaudeCode).about(root), settings
}

// defaultClaudeFolder returns where Claude Code keeps a project's store if no setting moves it.
func (w Workspace) defaultClaudeFolder(root string) string {
	config := w.agentFolder(agent.ClaudeCode)
	if config == "" {
		return ""
	}
	name := w.Env.ClaudeProjectName
	if w.Env.AgentFolders[agent.ClaudeCode] == "" || !claudecode.IsProjectName(name) {
		name = claudecode.Slug(MainCheckout(root))
	}
	return filepath.Join(claudecode.ProjectsFolder(config), name, claudecode.MemoryFolder)
}

// geminiProjects returns the name of each project's folder in ~/.gemini/tmp, by the project's path.
func (w Workspace) geminiProjects() map[string]string {
	config := w.agentFolder(agent.Gemini)
	if config == "" {
		return nil
	}
	data, found := readSmallFile(filepath.Join(config, "projects.json"))
	if !found {
		return nil
	}
	var registry struct {
		Projects map[string]string `json:"projects"`
	}
	if err := json.Unmarshal(data, &registry); err != nil { // Gemini CLI then starts a new registry
		return nil
	}
	return registry.Projects
}

// geminiStore returns Gemini CLI's store for the folder in which it was started, or else for that folder's project.
func (w Workspace) geminiStore(startFolder string) privateStore {
	projects := w.geminiProjects()
	root := ProjectOf(startFolder)
	for _, project := range []string{startFolder, root} {
		if runtime.GOOS == "windows" {
			project = strings.ToLower(project)
		}
		if name := projects[project]; filepath.IsLocal(name) {
			folder := filepath.Join(w.agentFolder(agent.Gemini), "tmp", name, claudecode.MemoryFolder)
			return privateStoreAt(folder, agent.Gemini).about(root)
		}
	}
	return privateStore{}
}

// userWideStore returns the store that an agent such as Codex keeps for all of a user's projects.
func (w Workspace) userWideStore(id agent.ID) privateStore {
	config := w.agentFolder(id)
	if config == "" {
		return privateStore{}
	}
	return privateStoreAt(filepath.Join(config, agent.Get(id).Home.Stores[0]), id)
}

// ownStore returns the private store that an agent uses when it is started in a folder.
func (f *finder) ownStore(id agent.ID, startFolder string) privateStore {
	switch id {
	case agent.ClaudeCode:
		store, _ := f.claudeStore(startFolder)
		return store
	case agent.Gemini:
		return f.geminiStore(startFolder)
	default:
		return f.userWideStore(id)
	}
}
