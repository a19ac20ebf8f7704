package commands

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/term"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/locate"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/render"
)

// A session is one run of the program.
type session struct {
	args           []string
	stdin          *os.File
	stdout, stderr *os.File
	// dir is the working directory, with no symbolic link in it.
	dir string
	// flags and operands are the command's arguments as they were typed.
	flags    []typedFlag
	operands []string
}

func newSession(args []string) *session {
	return &session{args: args, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
}

func (s *session) findWorkingDirectory() error {
	dir, err := os.Getwd()
	if err != nil { // it has been deleted, which need not stop a command that is given absolute paths
		dir = os.Getenv("PWD")
	}
	if !filepath.IsAbs(dir) {
		return fmt.Errorf("the working directory cannot be read: %w", err)
	}
	s.dir = locate.Real(dir)
	return nil
}

// absolute also reads a leading "~/", which no shell expands in "--flag=~/x" or in a settings file.
func (s *session) absolute(path string) string {
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome && s.user().Home != "" {
		return locate.From(s.user().Home, rest)
	}
	return locate.From(s.dir, path)
}

// shown spells a path for a message: from the working directory, unless the way is longer.
func (s *session) shown(path string) string {
	if relative := locate.Rel(s.dir, path); !strings.HasPrefix(relative, "../../../") {
		return relative
	}
	return path
}

func (s *session) user() locate.User {
	home, _ := os.UserHomeDir() // without one, the places in it are not tried
	user := locate.User{Home: home, ProjectName: os.Getenv(claudecode.ProjectNameVariable)}
	if config := os.Getenv(claudecode.ConfigDirVariable); config != "" {
		user.ConfigDir = locate.From(s.dir, config)
	}
	return user
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd()))
}

func (s *session) terminal() render.Terminal {
	return render.Terminal{Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(s.stdout)}
}

// print writes a result. A reader that has gone away is no error.
func (s *session) print(text string) error {
	const windowsClosedPipe = syscall.Errno(232)
	_, err := io.WriteString(s.stdout, text)
	if err == nil || errors.Is(err, syscall.EPIPE) || errors.Is(err, windowsClosedPipe) {
		return nil
	}
	return fmt.Errorf("standard output cannot be written: %w", cause(err))
}

// conclude prints the result of a check, and fails the command if the check failed.
func (s *session) conclude(result string, failed bool) error {
	if err := s.print(result); err != nil || !failed {
		return err
	}
	return errCheckFailed
}

// printVerbatim writes a patch or a file byte for byte, except to a terminal.
func (s *session) printVerbatim(text string) error {
	if isTerminal(s.stdout) {
		text = terminal.Lines(text)
	}
	return s.print(text)
}

// say writes one line that is not a result.
func (s *session) say(format string, values ...any) {
	s.sayLines(terminal.Line(secret.Hide(fmt.Sprintf(format, values...))) + "\n")
}

func (s *session) sayLines(text string) {
	_, _ = io.WriteString(s.stderr, text) // there is nowhere left to report a failure
}

func (s *session) reportError(err error) {
	s.say("%s: %v", programName, err)
	if failure, ok := errors.AsType[hintedError](err); ok {
		label := "hint:"
		for line := range strings.SplitSeq(failure.hint, "\n") {
			s.say("%s %s", label, line)
			label = "     "
		}
	}
}
