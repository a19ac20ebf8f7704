package locate

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/jsonfile"
)

// User is what the environment says of the user's Claude Code.
type User struct {
	Home, ConfigDir, ProjectName string
}

// MovedOutError says that a project's own settings put the store outside it.
// A stranger's branch can hold those, so they are not followed there.
type MovedOutError struct {
	Settings, Folder string
}

func (e *MovedOutError) Error() string {
	return fmt.Sprintf("%s moves the store out of the project, to %s", e.Settings, e.Folder)
}

// ClaudeStore returns where Claude Code keeps its store for the project around
// folder, and whether it is there. The place is empty if the user has no home.
func (u User) ClaudeStore(folder string) (place Place, found bool, err error) {
	root := ProjectOf(folder)
	home, err := u.memoryFolder(root)
	if home == "" {
		return Place{}, false, err
	}
	memory := filepath.Join(home, claudecode.MemoryFile)
	if place = At(memory); place.Root != root {
		place.Checkout = root
	}
	return place, Exists(memory), nil
}

func (u User) memoryFolder(root string) (string, error) {
	for _, settings := range claudecode.ProjectSettings(root) {
		if folder, ok := u.movedBy(settings); ok {
			if root != u.Home && !Within(root, Real(filepath.Join(folder, claudecode.MemoryFile))) {
				return "", &MovedOutError{settings, folder}
			}
			return folder, nil
		}
	}
	if u.ConfigDir == "" && u.Home == "" {
		return "", nil
	}
	config := cmp.Or(u.ConfigDir, filepath.Join(u.Home, claudecode.ConfigFolder))
	if folder, ok := u.movedBy(claudecode.UserSettings(config)); ok {
		return folder, nil
	}
	projects := claudecode.ProjectsFolder(config)
	name, cut := claudecode.Slug(mainCheckout(root))
	if u.ConfigDir != "" && claudecode.IsProjectName(u.ProjectName) {
		name = u.ProjectName
	} else if cut {
		entries, _ := os.ReadDir(projects) // without the folder there is no store, which the caller reports
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), name) && IsFolder(filepath.Join(projects, entry.Name(), claudecode.MemoryFolder)) {
				name = entry.Name()
				break
			}
		}
	}
	return filepath.Join(projects, name, claudecode.MemoryFolder), nil
}

// movedBy passes over a settings file that cannot be read, and a relative path, as Claude Code does.
func (u User) movedBy(settingsFile string) (string, bool) {
	data, ok := readSmall(settingsFile)
	if !ok {
		return "", false
	}
	settings, err := jsonfile.Decode[claudecode.Settings](data)
	folder := settings.AutoMemoryDirectory
	if rest, inHome := strings.CutPrefix(folder, "~/"); inHome && u.Home != "" {
		folder = filepath.Join(u.Home, rest)
	}
	return filepath.Clean(folder), err == nil && filepath.IsAbs(folder)
}
