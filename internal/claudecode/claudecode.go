// Package claudecode holds what we assume about Claude Code, which can change
// with its releases. docs/claude-code.md lists the same for users.
package claudecode

import (
	"path/filepath"
	"strings"
	"unicode/utf16"
)

// How much of MEMORY.md is loaded, and how much a hook may add.
const (
	MaxLines        = 200
	MaxChars        = 25_000
	MaxContextChars = 10_000
)

// Names of files and folders.
const (
	MemoryFile   = "MEMORY.md"
	MemoryFolder = "memory"
	ConfigFolder = ".claude"
	// AgentFolders matches the folders in ConfigFolder that hold subagents' stores.
	AgentFolders = "agent-memory*"
)

// Environment variables.
const (
	ConfigDirVariable   = "CLAUDE_CONFIG_DIR"
	ProjectDirVariable  = "CLAUDE_PROJECT_DIR"
	ProjectNameVariable = "CLAUDE_CODE_PROJECT_DIR_NAME"
)

// Settings is the part of a settings file that moves the store.
type Settings struct {
	AutoMemoryDirectory string `json:"autoMemoryDirectory"`
}

// ProjectSettings returns the settings files of a project, strongest first.
func ProjectSettings(root string) []string {
	return []string{
		filepath.Join(root, ConfigFolder, "settings.local.json"),
		filepath.Join(root, ConfigFolder, "settings.json"),
	}
}

// UserSettings returns the user's own settings file.
func UserSettings(configDir string) string {
	return filepath.Join(configDir, "settings.json")
}

// ProjectsFolder returns the folder that has a sub-folder for each project.
func ProjectsFolder(configDir string) string {
	return filepath.Join(configDir, "projects")
}

// Slug returns the name of a checkout's folder in ProjectsFolder. When cut is
// true, the real name goes on with a hash that we cannot compute.
func Slug(checkout string) (slug string, cut bool) {
	const longest = 200
	var name strings.Builder
	for _, r := range checkout {
		if isAlphanumeric(r) {
			name.WriteRune(r)
		} else {
			name.WriteString(strings.Repeat("-", utf16.RuneLen(r)))
		}
	}
	return name.String()[:min(name.Len(), longest)], name.Len() > longest
}

// IsProjectName reports whether Claude Code accepts name in place of a slug.
func IsProjectName(name string) bool {
	const longest = 64
	isOther := func(r rune) bool { return !isAlphanumeric(r) && r != '-' && r != '_' }
	return name != "" && len(name) <= longest && !strings.ContainsFunc(name, isOther)
}

// IsOwnStore reports whether folder is where Claude Code keeps a project's store by default.
func IsOwnStore(folder string) bool {
	projects := filepath.Dir(filepath.Dir(folder))
	config := filepath.Dir(projects)
	return filepath.Base(folder) == MemoryFolder && filepath.Base(config) == ConfigFolder && projects == ProjectsFolder(config)
}

// IsSubagentStore reports whether the MEMORY.md at path belongs to a subagent.
func IsSubagentStore(path string) bool {
	matched, _ := filepath.Match(AgentFolders, filepath.Base(filepath.Dir(filepath.Dir(path))))
	return matched
}

func isAlphanumeric(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}
