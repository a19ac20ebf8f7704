package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/storefile"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// This file decides whether a folder is a store, and which agent's.

// An indexFile is the index of a store that has been found, or the place where it would be.
type indexFile struct {
	path   string
	absent bool
}

func (i indexFile) isMemoryFile() bool {
	return !i.absent && filepath.Base(i.path) == claudecode.MemoryFile
}

// name returns the path by which messages name the store.
func (i indexFile) name() string {
	if i.absent {
		return filepath.Dir(i.path)
	}
	return i.path
}

func absentIndexIn(folder string) indexFile {
	return indexFile{path: filepath.Join(folder, claudecode.MemoryFile), absent: true}
}

// indexOf returns the index of the store that a folder is. A folder called memory may
// also hold the topics of a store whose index is beside it, and then gives that.
func indexOf(folder string) (indexFile, bool) {
	homes := []string{folder}
	if filepath.Base(folder) == claudecode.MemoryFolder {
		homes = append(homes, filepath.Dir(folder))
	}
	for _, name := range []string{claudecode.MemoryFile, agent.PlainIndexFile} {
		for _, home := range homes {
			if index, found := indexNamed(home, name); found && !isPartOfAnotherStore(index) {
				return index, true
			}
		}
	}
	for _, home := range slices.Backward(homes) {
		if isStoreWithoutIndex(home) {
			return absentIndexIn(home), true
		}
	}
	return indexFile{}, false
}

// indexNamed returns the index file of this name in a folder, if there is one.
func indexNamed(folder, name string) (indexFile, bool) {
	index := indexFile{path: filepath.Join(folder, name)}
	if !diskpath.Exists(index.path) {
		return index, false
	}
	if runtime.GOOS == "linux" {
		return index, true
	}
	// Elsewhere the system usually ignores letter case, and only a listing tells MEMORY.md from memory.md.
	entries, err := os.ReadDir(folder)
	isListed := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	return index, isListed || err != nil
}

// isStoreWithoutIndex reports whether a folder that has no index file is a store all the same.
func isStoreWithoutIndex(folder string) bool {
	fitting := fittingAgents(folder)
	if len(fitting) == 0 {
		// Source code has folders called memory too, so here the notes must look like Claude Code's.
		return filepath.Base(folder) == claudecode.MemoryFolder && hasNote(folder, hasDescription)
	}
	return mayLackIndex(fitting[0], folder)
}

// mayLackIndex reports whether a folder without an index file is a store, given that it is this agent's.
func mayLackIndex(owner *agent.Agent, folder string) bool {
	return owner.Layout.IndexOptional && hasNote(filepath.Join(folder, owner.Layout.TopicFolder), anyNote)
}

// hasNote reports whether a folder, or one just below it, has a Markdown note that passes a test.
// A folder that the user may not list counts, so that reading it reports the problem.
func hasNote(folder string, passes func(path string) bool) bool {
	const maxNotesTried = 20
	tried := 0
	found := false
	visit := func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			found = path == "." && errors.Is(err, fs.ErrPermission)
		case entry.IsDir() && strings.Contains(path, "/"):
			return fs.SkipDir
		case entry.Type().IsRegular() && markdown.HasExtension(path) && !storefile.IsProjectDocument(path):
			tried++
			found = passes(filepath.Join(folder, path))
		}
		if found || tried == maxNotesTried {
			return fs.SkipAll
		}
		return nil
	}
	if diskpath.IsFolder(folder) {
		_ = fs.WalkDir(os.DirFS(folder), ".", visit) // visit returns no error of its own
	}
	return found
}

func anyNote(string) bool { return true }

// hasDescription reports whether a note starts with frontmatter that describes it, as those of Claude Code do.
func hasDescription(path string) bool {
	data, _ := readSmallFile(path)
	text, _ := textfile.Decode(string(data))
	rest, opens := strings.CutPrefix(text, "---\n")
	frontmatter, _, closes := strings.Cut(rest, "\n---")
	return opens && closes && strings.Contains("\n"+frontmatter, "\ndescription:")
}

// agentOf returns the agent whose store this is likeliest to be.
func agentOf(index indexFile) *agent.Agent {
	fitting := fittingAgents(filepath.Dir(index.path))
	if index.isMemoryFile() {
		fitting = slices.DeleteFunc(fitting, func(known *agent.Agent) bool { return known.KeepsNoIndex })
	}
	switch {
	case len(fitting) > 0 && fitting[0].ID != agent.ClaudeCode:
		return fitting[0]
	case filepath.Base(index.path) == agent.PlainIndexFile:
		return agent.Get(agent.Plain)
	default:
		return agent.Get(agent.ClaudeCode)
	}
}

// rivalOf returns a second agent whose store the one at a place may be, or nil.
func rivalOf(place Place) *agent.Agent {
	if isFolderOf(place.Agent, place.Folder()) { // the path outweighs any sign
		return nil
	}
	for _, signed := range agentsWithSignsIn(place.Folder()) {
		if signed != place.Agent {
			return signed
		}
	}
	if len(fittingAgents(place.Folder())) > 0 {
		return nil
	}
	return ownerOfTopicFolder(place.Folder())
}

// ownerOfTopicFolder returns the agent whose store is the folder above, and keeps its topics in this one, or nil.
func ownerOfTopicFolder(folder string) *agent.Agent {
	if filepath.Base(folder) != claudecode.MemoryFolder {
		return nil
	}
	for _, owner := range fittingAgents(filepath.Dir(folder)) {
		if owner.Layout.TopicFolder == claudecode.MemoryFolder {
			return owner
		}
	}
	return nil
}

// fittingAgents returns the agent that keeps its stores at a path like this folder's.
// Failing that, it returns all those whose signs are in the folder.
func fittingAgents(folder string) []*agent.Agent {
	for _, known := range agent.All() {
		if isFolderOf(known, folder) {
			return []*agent.Agent{known}
		}
	}
	return agentsWithSignsIn(folder)
}

func agentsWithSignsIn(folder string) []*agent.Agent {
	exists := map[string]bool{} // several signs start with the same name
	lacks := func(name string) bool {
		if _, asked := exists[name]; !asked {
			exists[name] = diskpath.Exists(filepath.Join(folder, name))
		}
		return !exists[name]
	}
	isPresent := func(sign []string) bool { return !slices.ContainsFunc(sign, lacks) }
	return slices.DeleteFunc(agent.All(), func(known *agent.Agent) bool {
		return !slices.ContainsFunc(known.Signs, isPresent)
	})
}

func isFolderOf(known *agent.Agent, folder string) bool {
	for _, pattern := range known.ProjectFolders {
		if endsWith(folder, pattern) {
			return true
		}
	}
	for _, pattern := range known.Home.Stores {
		if endsWith(folder, known.Home.Folder+"/"+pattern) {
			return true
		}
	}
	return false
}
