// Package claudecode holds what we assume about Claude Code, which can change
// with its releases. docs/agents.md lists the same for users.
package claudecode

import (
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"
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
	MemoryOffVariable   = "CLAUDE_CODE_DISABLE_AUTO_MEMORY"
)

// ProjectsFolder returns the folder that has a sub-folder for each project, named by [Slug].
func ProjectsFolder(configDir string) string {
	return filepath.Join(configDir, "projects")
}

// MaxSlugLength is the length past which a slug is cut, and given a hash.
const MaxSlugLength = 200

// Slug returns the name of a project's folder in [ProjectsFolder], given the project's absolute path.
func Slug(path string) string {
	return slugOn(runtime.GOOS, path)
}

func slugOn(system, path string) string {
	if system == "darwin" { // where a folder's name may be stored decomposed
		path = norm.NFC.String(path)
	}
	// Claude Code is JavaScript, so it works on UTF-16 units, and its hash overflows at 32 bits.
	units := utf16.Encode([]rune(path))
	slug := make([]byte, len(units))
	var hash int32
	for i, unit := range units {
		slug[i] = '-'
		if isAlphanumeric(rune(unit)) {
			slug[i] = byte(unit)
		}
		hash = hash*31 + int32(unit)
	}
	if len(slug) <= MaxSlugLength {
		return string(slug)
	}
	magnitude := max(int64(hash), -int64(hash))
	return string(slug[:MaxSlugLength]) + "-" + strconv.FormatInt(magnitude, 36)
}

// IsProjectName reports whether Claude Code accepts name in place of a slug.
func IsProjectName(name string) bool {
	const longest = 64
	isOther := func(r rune) bool { return !isAlphanumeric(r) && r != '-' && r != '_' }
	return name != "" && len(name) <= longest && !strings.ContainsFunc(name, isOther)
}

// SubagentStores returns the folders in which a type of subagent may have a store: the project's, the
// user's for that project, and the user's for all projects. configDir may be empty.
func SubagentStores(project, configDir, agentType string) []string {
	name := strings.ReplaceAll(agentType, ":", "-") // a plugin's subagent is called "plugin:name"
	if name == "." || !filepath.IsLocal(name) || filepath.Base(name) != name {
		return nil
	}
	folders := []string{
		filepath.Join(project, ConfigFolder, "agent-memory", name),
		filepath.Join(project, ConfigFolder, "agent-memory-local", name),
	}
	if configDir != "" {
		folders = append(folders, filepath.Join(configDir, "agent-memory", name))
	}
	return folders
}

// IsSubagentStore reports whether the store in folder belongs to a subagent.
func IsSubagentStore(folder string) bool {
	matched, _ := filepath.Match(AgentFolders, filepath.Base(filepath.Dir(folder)))
	return matched
}

func isAlphanumeric(r rune) bool {
	isLower := 'a' <= r && r <= 'z'
	isUpper := 'A' <= r && r <= 'Z'
	isDigit := '0' <= r && r <= '9'
	return isLower || isUpper || isDigit
}
