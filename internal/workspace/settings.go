package workspace

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/jsonfile"
)

// claudeSettings is what Claude Code's settings files, taken together, say about its memory in one project.
type claudeSettings struct {
	// folder is where the store has been moved to, or "".
	folder string
	// movedOut is set, and folder is not, if the project's own settings try to move the store out of the project.
	movedOut *movedOutError
	// isOff is true if memory is switched off.
	isOff bool
}

// A movedOutError says that a project's own settings put the store outside the project.
// A stranger's branch can hold such settings, so they are not followed.
type movedOutError struct {
	settingsFile, folder string
}

func (e *movedOutError) Error() string {
	return fmt.Sprintf("%s moves the store out of the project, to %s", e.settingsFile, e.folder)
}

// A settingsFile is one source of settings.
type settingsFile struct {
	path string
	// project is the work tree that holds the file, if a stranger's branch could have put it there.
	project string
}

// claudeSettings reads the settings of a Claude Code that was started in a folder.
// For each key, the file of the highest rank that sets it wins.
func (f *finder) claudeSettings(startFolder string) claudeSettings {
	root := ProjectOf(startFolder)
	var merged claudeSettings
	var enabled *bool
	for _, file := range f.settingsFiles(startFolder, root) {
		settings := f.readSettings(file)
		enabled = cmp.Or(enabled, settings.AutoMemoryEnabled)
		folder, isValid := f.memoryDirectory(settings)
		if !isValid || merged.folder != "" || merged.movedOut != nil {
			continue
		}
		target := diskpath.Real(filepath.Join(folder, claudecode.MemoryFile))
		if file.project == "" || diskpath.Within(file.project, target) || diskpath.Within(root, target) {
			merged.folder = folder
		} else {
			merged.movedOut = &movedOutError{settingsFile: file.path, folder: folder}
		}
	}
	merged.isOff = claudecode.IsMemoryOff(f.Env.ClaudeMemoryOff, enabled)
	return merged
}

// settingsFiles lists the files that Claude Code reads, the highest rank first. They need not exist.
func (f *finder) settingsFiles(startFolder, root string) []settingsFile {
	shared := claudecode.ProjectSettings(startFolder)
	// Only a hook is told where the agent started. For a command in a sub-folder, the root is the best guess.
	if f.Env.ProjectDir == "" && startFolder != root && !diskpath.Exists(shared) {
		shared = claudecode.ProjectSettings(root)
	}
	main := MainCheckout(root)
	inProject := []settingsFile{{path: claudecode.LocalSettings(main), project: main}, {path: shared, project: root}}
	if root == f.Env.Home { // then these are the user's own files
		inProject[0].project, inProject[1].project = "", ""
	}
	files := append(f.managedSettingsFiles(), inProject...)
	if config := f.agentFolder(agent.ClaudeCode); config != "" {
		files = append(files, settingsFile{path: claudecode.UserSettings(config)})
	}
	return files
}

func (f *finder) managedSettingsFiles() []settingsFile {
	managed := f.Env.ClaudeManagedFolder
	if managed == "" || !diskpath.IsFolder(managed) {
		return nil
	}
	var files []settingsFile
	further := filepath.Join(managed, claudecode.ManagedSettingsFolder)
	entries, _ := os.ReadDir(further) // it seldom exists
	for _, entry := range slices.Backward(entries) {
		if filepath.Ext(entry.Name()) == ".json" && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, settingsFile{path: filepath.Join(further, entry.Name())})
		}
	}
	return append(files, settingsFile{path: filepath.Join(managed, claudecode.ManagedSettingsFile)})
}

// readSettings returns no settings for a file that is missing or broken, which Claude Code ignores too.
func (f *finder) readSettings(file settingsFile) claudecode.Settings {
	if !diskpath.Exists(file.path) {
		return claudecode.Settings{}
	}
	if file.project != "" && LeavesProject(file.project, file.path) {
		f.notice("%s is a link out of the project, so it is not read", f.Shown(file.path))
		return claudecode.Settings{}
	}
	data, _ := readSmallFile(file.path)
	// Most settings files are long lists of permissions, which a hook has no time to decode.
	if !bytes.Contains(data, []byte("autoMemory")) {
		return claudecode.Settings{}
	}
	settings, err := jsonfile.Decode[claudecode.Settings](data)
	if err != nil {
		f.notice("%s %v, so it is ignored", f.Shown(file.path), err)
		return claudecode.Settings{}
	}
	return settings
}

// memoryDirectory returns the folder to which settings move the store. Like Claude Code, it ignores a relative path.
func (f *finder) memoryDirectory(settings claudecode.Settings) (string, bool) {
	folder := settings.AutoMemoryDirectory
	if rest, inHome := strings.CutPrefix(folder, "~/"); inHome && f.Env.Home != "" {
		folder = filepath.Join(f.Env.Home, rest)
	}
	return filepath.Clean(folder), filepath.IsAbs(folder)
}
