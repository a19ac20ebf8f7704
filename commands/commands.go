// Package commands is the command line: it reads flags, finds the input, wires
// the stages together and writes the output. Only it knows the environment,
// the clock, the terminal and the exit code.
package commands

import (
	"errors"
	"fmt"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/nearest"
)

const programName = "claude-memories"

// Exit codes.
const (
	exitFine        = 0
	exitCheckFailed = 1
	exitCannotRun   = 2
)

// errCheckFailed ends a command that has already said what is wrong.
var errCheckFailed = errors.New("a check failed")

// Run runs the program with the arguments that follow its name, and returns the exit code.
func Run(args []string) int {
	signal.Ignore(syscall.SIGPIPE) // a closed pipe is then an error of the write, and does not change the exit code
	deferCollection()
	s := newSession(args)
	switch err := s.run(); {
	case err == nil:
		return exitFine
	case len(args) > 0 && args[0] == "hook": // any other exit code can erase the user's prompt
		s.reply(nil, err)
		return exitFine
	case errors.Is(err, errCheckFailed):
		return exitCheckFailed
	default:
		s.reportError(err)
		return exitCannotRun
	}
}

func (s *session) run() (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = hinted(fmt.Errorf("an internal fault: %v", fault), "no memory file was changed; please report it, with the input if you can")
		}
	}()
	if err := s.findWorkingDirectory(); err != nil {
		return err
	}
	app := s.app()
	args, err := s.arrange(app)
	if err != nil {
		return err
	}
	return app.Run(append([]string{programName}, args...))
}

func (s *session) app() *cli.App {
	commands := []*cli.Command{
		s.parseCommand(), s.indexCommand(), s.validateCommand(), s.statsCommand(), s.compactCommand(),
		s.planCommand(), s.evalCommand(), s.hookCommand(),
		s.suggestCommand(), s.renderCommand(), s.loadoutCommand(),
		s.completionCommand(), s.manCommand(),
	}
	usageError := func(c *cli.Context, err error, _ bool) error {
		return hinted(err, "see %s --help", c.Command.HelpName)
	}
	for _, command := range commands {
		command.HideHelpCommand = true // "help" may be a task's first word
		command.OnUsageError = usageError
	}
	return &cli.App{
		Name:     programName,
		HelpName: programName,
		Usage:    "keep a coding agent's memory whole, small and findable",
		Description: "It reads a MEMORY.md and its topic files, and never edits them: every change is a patch.\n\n" +
			"Example:\n  claude-memories validate",
		Version:                   version(),
		Commands:                  commands,
		Writer:                    s.stdout,
		ErrWriter:                 s.stderr,
		OnUsageError:              usageError,
		DisableSliceFlagSeparator: true,                         // a glob can hold commas
		ExitErrHandler:            func(*cli.Context, error) {}, // Run decides the exit code
	}
}

// A hintedError says what happened, and what to type next.
type hintedError struct {
	error
	hint string
}

func (e hintedError) Unwrap() error { return e.error }

func hinted(err error, format string, values ...any) error {
	return hintedError{err, fmt.Sprintf(format, values...)}
}

// unknown words the error for a mistyped name, with the nearest right one or else the fallback hint.
func unknown[Name ~string](what, typed string, names []Name, fallback string) error {
	err := fmt.Errorf("unknown %s %q", what, typed)
	if near, ok := nearest.Name(typed, names); ok {
		return hinted(err, "did you mean %s?", near)
	}
	return hinted(err, "%s", fallback)
}
