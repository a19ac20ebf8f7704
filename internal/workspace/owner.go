package workspace

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
)

// This file traces a private store back to its project.

// An ownerFinder traces private stores to their projects. It remembers
// what it has read, so that the cost of many stores grows only with their number.
type ownerFinder struct {
	// current is Claude Code's own store for the working directory.
	current privateStore
	// agentFolders holds each agent's folder in the user's home, with no symbolic link in it.
	agentFolders map[agent.ID]string
	// geminiProjects holds each project's path, by the name of its folder in ~/.gemini/tmp.
	geminiProjects map[string]string
	slugs          slugDecoder
}

func (f *finder) ownerFinder() *ownerFinder {
	if f.owners != nil {
		return f.owners
	}
	f.owners = &ownerFinder{agentFolders: map[agent.ID]string{}, geminiProjects: map[string]string{}}
	// What is wrong with this project's settings is no news about a store that lies elsewhere.
	f.owners.current, _ = newFinder(f.Workspace).claudeStore(f.Dir)
	for _, id := range agent.IDs() {
		if folder := f.agentFolder(id); folder != "" {
			f.owners.agentFolders[id] = diskpath.Real(folder)
		}
	}
	projects := f.geminiProjects()
	for _, project := range slices.Sorted(maps.Keys(projects)) {
		f.owners.geminiProjects[projects[project]] = project
	}
	return f.owners
}

// withOwner recognises a private store that the user named by its path, and adds its agent and its project.
func (f *finder) withOwner(place Place) Place {
	if project, inGit := WorkTree(f.Dir); inGit && place.Root == project && project != f.Env.Home {
		return place
	}
	owners := f.ownerFinder()
	if owners.current.exists && owners.current.place.Memory == place.Memory {
		return owners.current.place
	}
	for _, known := range agent.All() {
		for _, pattern := range known.Home.Stores {
			if above, matches := cutEnd(place.Folder(), pattern); matches && above == owners.agentFolders[known.ID] {
				place.Agent = known
				return owners.traced(place, place.Folder())
			}
		}
	}
	return place
}

// traced adds the project to the place of a private store that was found at folder, in its agent's folder.
func (o *ownerFinder) traced(place Place, folder string) Place {
	place.Project = ""
	if place.Scope == Subagent {
		return place
	}
	place.Scope = Private
	project := ""
	switch place.Agent.ID {
	case agent.ClaudeCode:
		project = o.claudeProject(filepath.Dir(folder))
	case agent.Gemini:
		project = o.geminiProjects[filepath.Base(filepath.Dir(folder))]
	default: // the store serves all projects
	}
	switch {
	case project == "":
		return place
	case isGone(project):
		place.Project, place.Stranded = project, true
		return place
	default:
		return place.about(project)
	}
}

// isGone is false for a folder that cannot be reached, which may still be there.
func isGone(folder string) bool {
	_, err := os.Stat(folder)
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// claudeProject returns the project of a folder in ~/.claude/projects, or "" if it cannot be told.
// The folder's name has lost all punctuation, so the transcripts in it and the disk must supply the path.
func (o *ownerFinder) claudeProject(folder string) string {
	slug := filepath.Base(folder)
	recorded := ""
	lastSeen := ""
	for dir := range workingDirectories(folder) {
		lastSeen = cmp.Or(lastSeen, dir)
		recorded = folderWithSlug(dir, slug)
		if recorded != "" {
			break
		}
	}
	if recorded != "" && !isGone(recorded) {
		return recorded
	}
	// A project that was renamed from my_shop to my-shop has kept its slug, and so its store.
	decoded, exists := o.slugs.decode(slug)
	switch {
	case exists:
		return decoded
	case recorded != "":
		return recorded
	case decoded == "" && lastSeen != "": // the user has named the folder, so it is no slug
		return MainCheckout(ProjectOf(lastSeen))
	default:
		return decoded
	}
}

// folderWithSlug returns dir, or the folder above it, whose slug this is.
func folderWithSlug(dir, slug string) string {
	for claudecode.Slug(dir) != slug {
		if diskpath.IsTop(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}
