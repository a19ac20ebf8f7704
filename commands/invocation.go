package commands

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/workspace"
)

// An invocation is one run of the program.
type invocation struct {
	args           []string
	stdin          io.Reader
	stdout, stderr io.Writer
	// env is the environment as "NAME=value" strings, in the form that a child process takes.
	env []string
	// workspace knows the working directory, and finds the stores.
	workspace workspace.Workspace
	// flags and operands are the command's arguments, as they were typed.
	flags    []typedFlag
	operands []string
	storeChoice
}

func newInvocation(c *Command, args []string) *invocation {
	inv := &invocation{args: args, stdin: c.Stdin, stdout: c.Stdout, stderr: c.Stderr, env: c.Env}
	if inv.stdin == nil {
		inv.stdin = strings.NewReader("")
	}
	if inv.stdout == nil {
		inv.stdout = io.Discard
	}
	if inv.stderr == nil {
		inv.stderr = io.Discard
	}
	if inv.env == nil {
		inv.env = os.Environ()
	}
	return inv
}

// getenv returns the value of an environment variable. As for a child process, the last setting wins.
func (inv *invocation) getenv(name string) string {
	for _, setting := range slices.Backward(inv.env) {
		key, value, _ := strings.Cut(setting, "=")
		sameOnWindows := runtime.GOOS == "windows" && strings.EqualFold(key, name)
		if key == name || sameOnWindows {
			return value
		}
	}
	return ""
}

// enter sets up the workspace in dir, or in the process's working directory if dir is empty.
func (inv *invocation) enter(dir string) error {
	absolute, err := filepath.Abs(dir)
	if err != nil { // the directory has been deleted, which need not stop a command that is given absolute paths
		absolute = filepath.Join(inv.getenv("PWD"), dir)
	}
	if !filepath.IsAbs(absolute) {
		return fmt.Errorf("the working directory cannot be read: %w", err)
	}
	inv.workspace = workspace.Workspace{Dir: diskpath.Real(absolute), Env: workspace.ReadEnvironment(inv.getenv)}
	return nil
}
