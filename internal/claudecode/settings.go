package claudecode

import (
	"path/filepath"
	"runtime"
	"strings"
)

// Settings is the part of a settings file that concerns memory. A key that the file lacks stays zero.
type Settings struct {
	// AutoMemoryDirectory moves Claude Code's own store. It must be absolute, or start with "~/".
	AutoMemoryDirectory string `json:"autoMemoryDirectory"`
	// AutoMemoryEnabled switches the store off if it is false.
	AutoMemoryEnabled *bool `json:"autoMemoryEnabled"`
}

// The managed settings, which an administrator writes, outrank all others. They are one file and one folder of
// further files in [ManagedFolder]. Of those, a later name outranks an earlier one, and each outranks the file.
const (
	ManagedSettingsFile   = "managed-settings.json"
	ManagedSettingsFolder = "managed-settings.d"
)

// ManagedFolder returns the folder that holds the managed settings on this system.
func ManagedFolder() string {
	switch runtime.GOOS {
	case "darwin":
		return "/Library/Application Support/ClaudeCode"
	case "windows":
		return `C:\Program Files\ClaudeCode`
	default:
		return "/etc/claude-code"
	}
}

// LocalSettings returns the user's own settings for a project, which all of its work trees share.
func LocalSettings(mainCheckout string) string {
	return filepath.Join(mainCheckout, ConfigFolder, "settings.local.json")
}

// ProjectSettings returns the team's settings, given the folder in which Claude Code was started.
func ProjectSettings(startFolder string) string {
	return filepath.Join(startFolder, ConfigFolder, "settings.json")
}

// UserSettings returns the user's settings for all projects, which rank lowest.
func UserSettings(configDir string) string {
	return filepath.Join(configDir, "settings.json")
}

// IsMemoryOff reports whether memory is switched off. The value of [MemoryOffVariable] outranks the setting.
func IsMemoryOff(variable string, autoMemoryEnabled *bool) bool {
	switch strings.ToLower(strings.TrimSpace(variable)) {
	case "1", "true", "yes", "on":
		return true
	case "0", "false", "no", "off":
		return false
	default:
		return autoMemoryEnabled != nil && !*autoMemoryEnabled
	}
}
