// Package workspace decides which memory stores a command or a hook works on, and opens them.
//
// Start with a [Workspace], which is a working directory and an [Environment].
// [Workspace.FindAll] and [Workspace.FindOne] turn what the user typed into
// places, [Workspace.FindForConversation] gives the places that apply to an
// agent at work, and [Workspace.FindEverywhere] gives all that the user has.
// [Workspace.Open] reads the store at a place.
//
// The package prints nothing and reads no environment variable. What the user
// should know about a search comes back as a list of notices. Every path here is
// absolute, unless its comment says that the user typed it.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
)

// A Workspace is where a command runs, and for whom.
type Workspace struct {
	// Dir is the working directory, with no symbolic link in it.
	Dir string
	Env Environment
	// Agent, if it is not nil, is the agent that the user chose. Its stores are
	// preferred, and if it has none, the stores that are found are read as its own.
	Agent *agent.Agent
}

// Environment says where a user's agents keep their files. Any field may be empty.
type Environment struct {
	// Home is the user's home folder.
	Home string
	// AgentFolders holds the folders that a variable has put in place of ~/.claude, ~/.codex and the like.
	AgentFolders map[agent.ID]string
	// ProjectDir is the folder in which the agent was started. Agents set it only for hooks.
	ProjectDir string
	// ClaudeProjectName takes the place of the folder name that Claude Code derives from a project's path.
	ClaudeProjectName string
	// ClaudeMemoryOff is the value of the variable that switches Claude Code's memory off.
	ClaudeMemoryOff string
	// ClaudeManagedFolder holds the settings that an administrator has made for Claude Code.
	ClaudeManagedFolder string
}

// ReadEnvironment fills an Environment from a function such as [os.Getenv].
func ReadEnvironment(getenv func(name string) string) Environment {
	homeVariable := "HOME"
	if runtime.GOOS == "windows" {
		homeVariable = "USERPROFILE"
	}
	env := Environment{
		Home:                getenv(homeVariable),
		AgentFolders:        map[agent.ID]string{},
		ProjectDir:          getenv(claudecode.ProjectDirVariable),
		ClaudeProjectName:   getenv(claudecode.ProjectNameVariable),
		ClaudeMemoryOff:     getenv(claudecode.MemoryOffVariable),
		ClaudeManagedFolder: claudecode.ManagedFolder(),
	}
	for _, known := range agent.All() {
		if known.Home.Variable == "" {
			continue
		}
		folder := getenv(known.Home.Variable)
		if folder != "" && known.Home.VariableIsParent {
			folder = filepath.Join(folder, known.Home.Folder)
		}
		env.AgentFolders[known.ID] = folder
	}
	return env
}

// agentFolder returns an agent's folder in the user's home, such as ~/.claude, or "" if there can be none.
func (w Workspace) agentFolder(id agent.ID) string {
	if moved := w.Env.AgentFolders[id]; moved != "" {
		return w.Abs(moved)
	}
	name := agent.Get(id).Home.Folder
	if w.Env.Home == "" || name == "" {
		return ""
	}
	return diskpath.From(w.Dir, filepath.Join(w.Env.Home, name))
}

// A Notice is one line that the user should see beside a command's result.
type Notice string

// Abs returns the absolute form of a path that the user typed. It expands a
// leading "~/", because no shell does so in "--flag=~/x" or in a settings file.
func (w Workspace) Abs(typed string) string {
	if rest, inHome := strings.CutPrefix(typed, "~/"); inHome && w.Env.Home != "" {
		return diskpath.From(w.Env.Home, rest)
	}
	return diskpath.From(w.Dir, typed)
}

// withoutLinks is [diskpath.Real], but does not ask the disk about the working directory or a folder above it.
func (w Workspace) withoutLinks(path string) string {
	if diskpath.Within(path, w.Dir) {
		return filepath.Clean(path)
	}
	return diskpath.Real(path)
}

// Shown spells a path for a message. It may start with "~/", so a command or a JSON field needs
// [Workspace.Typed] instead.
func (w Workspace) Shown(path string) string {
	if fromHome, found := w.fromHome(path); found {
		return fromHome
	}
	return w.Typed(path)
}

// Typed spells a path that any program can take as it is. It is relative to the working
// directory, unless it would have to climb three folders or more.
func (w Workspace) Typed(path string) string {
	if relative := diskpath.Rel(w.Dir, path); !strings.HasPrefix(relative, "../../../") {
		return relative
	}
	return path
}

// Listed spells a path for a list of files that a person reads, such as a report.
// It is relative to the working directory however far it must climb, unless it starts with "~/".
func (w Workspace) Listed(path string) string {
	if fromHome, found := w.fromHome(path); found {
		return fromHome
	}
	return diskpath.Rel(w.Dir, path)
}

// fromHome spells a path as "~/…" if the way to it from the working directory leads through the home folder.
func (w Workspace) fromHome(path string) (string, bool) {
	home := w.Env.Home
	if !filepath.IsAbs(home) || diskpath.IsTop(home) || !diskpath.Within(home, path) {
		return "", false
	}
	rest := diskpath.Rel(home, path)
	topFolder, _, _ := strings.Cut(rest, "/")
	isNearby := diskpath.Within(w.Dir, path) || diskpath.Within(filepath.Join(home, topFolder), w.Dir)
	if rest == "." || isNearby {
		return "", false
	}
	return "~/" + rest, true
}

// ReadError words the failure to open or read a file that the user typed.
func ReadError(typed string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s does not exist", hint.Shell(typed))
	}
	return fmt.Errorf("%s cannot be read: %w", typed, diskpath.Cause(err))
}
