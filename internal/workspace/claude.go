package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/jsonfile"
)

// A movedOutError says that a project's own settings put the store outside the project.
// A stranger's branch can hold such settings, so they are not followed.
type movedOutError struct {
	settingsFile, folder string
}

func (e *movedOutError) Error() string {
	return fmt.Sprintf("%s moves the store out of the project, to %s", e.settingsFile, e.folder)
}

// claudeStore returns where Claude Code keeps its own store for the project around
// folder, and whether the store exists. The place is empty if the user has no home.
func (w Workspace) claudeStore(folder string) (place Place, found bool, err error) {
	root := ProjectOf(folder)
	storeFolder, err := w.claudeMemoryFolder(root)
	if storeFolder == "" {
		return Place{}, false, err
	}
	memory := filepath.Join(storeFolder, claudecode.MemoryFile)
	place = trustedPlaceOf(memory)
	if place.Root != root {
		place.Checkout = root
	}
	return place, diskpath.Exists(memory), nil
}

// claudeConfigFolder returns ~/.claude or the folder that takes its place, or "" if the user has neither.
func (w Workspace) claudeConfigFolder() string {
	switch {
	case w.Env.ClaudeConfigDir != "":
		return diskpath.From(w.Dir, w.Env.ClaudeConfigDir)
	case w.Env.Home != "":
		return filepath.Join(w.Env.Home, claudecode.ConfigFolder)
	default:
		return ""
	}
}

func (w Workspace) claudeMemoryFolder(root string) (string, error) {
	for _, settingsFile := range claudecode.ProjectSettings(root) {
		folder, moved := w.movedBy(settingsFile)
		if !moved {
			continue
		}
		staysInProject := diskpath.Within(root, diskpath.Real(filepath.Join(folder, claudecode.MemoryFile)))
		if root != w.Env.Home && !staysInProject {
			return "", &movedOutError{settingsFile: settingsFile, folder: folder}
		}
		return folder, nil
	}
	config := w.claudeConfigFolder()
	if config == "" {
		return "", nil
	}
	if folder, moved := w.movedBy(claudecode.UserSettings(config)); moved {
		return folder, nil
	}
	projects := claudecode.ProjectsFolder(config)
	return filepath.Join(projects, w.claudeProjectName(projects, root), claudecode.MemoryFolder), nil
}

func (w Workspace) claudeProjectName(projects, root string) string {
	if w.Env.ClaudeConfigDir != "" && claudecode.IsProjectName(w.Env.ClaudeProjectName) {
		return w.Env.ClaudeProjectName
	}
	slug, cut := claudecode.Slug(mainCheckout(root))
	if !cut {
		return slug
	}
	entries, _ := os.ReadDir(projects) // without the folder there is no store, which the caller reports
	for _, entry := range entries {
		memoryFolder := filepath.Join(projects, entry.Name(), claudecode.MemoryFolder)
		if strings.HasPrefix(entry.Name(), slug) && diskpath.IsFolder(memoryFolder) {
			return entry.Name()
		}
	}
	return slug
}

// movedBy returns the folder to which a settings file moves the store. Like
// Claude Code, it ignores a file that cannot be read, and a relative path.
func (w Workspace) movedBy(settingsFile string) (string, bool) {
	data, found := readSmallFile(settingsFile)
	if !found {
		return "", false
	}
	settings, err := jsonfile.Decode[claudecode.Settings](data)
	folder := settings.AutoMemoryDirectory
	if rest, inHome := strings.CutPrefix(folder, "~/"); inHome && w.Env.Home != "" {
		folder = filepath.Join(w.Env.Home, rest)
	}
	return filepath.Clean(folder), err == nil && filepath.IsAbs(folder)
}
