// Package workspace decides which memory stores a command or a hook works on, and opens them.
//
// Start with a [Workspace], which is a working directory and an [Environment].
// [Workspace.FindAll] and [Workspace.FindOne] turn what the user typed into
// places, and [Workspace.Open] reads the store at a place.
//
// The package prints nothing and reads no environment variable. What the user
// should know about a search comes back as a list of notices. Every path here is
// absolute, unless its comment says that the user typed it.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
)

// A Workspace is where a command runs, and for whom.
type Workspace struct {
	// Dir is the working directory, with no symbolic link in it.
	Dir string
	Env Environment
}

// Environment holds the environment variables that say where a user's agents keep their files.
// Any of them may be empty.
type Environment struct {
	// Home is the user's home folder.
	Home string
	// ClaudeConfigDir takes the place of ~/.claude.
	ClaudeConfigDir string
	// ClaudeProjectName takes the place of the folder name that Claude Code derives from a project's path.
	ClaudeProjectName string
	// ProjectDir is the folder in which the agent was started. Agents set it only for hooks.
	ProjectDir string
}

// ReadEnvironment fills an Environment from a function such as [os.Getenv].
func ReadEnvironment(getenv func(name string) string) Environment {
	homeVariable := "HOME"
	if runtime.GOOS == "windows" {
		homeVariable = "USERPROFILE"
	}
	return Environment{
		Home:              getenv(homeVariable),
		ClaudeConfigDir:   getenv(claudecode.ConfigDirVariable),
		ClaudeProjectName: getenv(claudecode.ProjectNameVariable),
		ProjectDir:        getenv(claudecode.ProjectDirVariable),
	}
}

// A Notice is one line that the user should see beside a command's result.
type Notice string

func noticef(format string, values ...any) Notice {
	return Notice(fmt.Sprintf(format, values...))
}

// Abs returns the absolute form of a path that the user typed. It expands a
// leading "~/", because no shell does so in "--flag=~/x" or in a settings file.
func (w Workspace) Abs(typed string) string {
	if rest, inHome := strings.CutPrefix(typed, "~/"); inHome && w.Env.Home != "" {
		return diskpath.From(w.Env.Home, rest)
	}
	return diskpath.From(w.Dir, typed)
}

// Shown spells a path for a message. It is relative to the working directory,
// unless it would have to climb three folders or more.
func (w Workspace) Shown(path string) string {
	if relative := diskpath.Rel(w.Dir, path); !strings.HasPrefix(relative, "../../../") {
		return relative
	}
	return path
}

// ReadError words the failure to open or read a file that the user typed.
func ReadError(typed string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s does not exist", hint.Shell(typed))
	}
	return fmt.Errorf("%s cannot be read: %w", typed, diskpath.Cause(err))
}
