// Package commands is the command line of claude-memories. Each command reads its
// flags, calls the stages (parse, index, validate, route, suggest and render) and
// prints their result. Only this package knows the process's streams and
// environment, the clock and the exit code.
//
// Start with [Command] to run the command line inside another program, with
// streams of your own. To work with values instead of text, start with package parse.
package commands

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/hint"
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

// Command is the whole program, with the streams and the environment that it runs in.
// Running it changes nothing about the process, so it can be run any number of times.
type Command struct {
	// Stdin is standard input. If it is nil, the input is empty.
	Stdin io.Reader
	// Stdout receives results, and Stderr receives everything else. What goes to a nil writer is discarded.
	// Colour is used only if Stdout is an [*os.File] that is a terminal.
	Stdout, Stderr io.Writer
	// Dir is the working directory. If it is empty, the process's own is used.
	Dir string
	// Env is the environment, as "NAME=value" strings. If it is nil, the process's own is used.
	Env []string
}

// Run runs the program on the process's own streams, working directory and environment. See [Command.Run].
func Run(args []string) int {
	command := Command{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	return command.Run(args)
}

// Run runs the program with the arguments that follow its name. It returns the exit
// code: 0 if all is fine, 1 if a check failed, and 2 if the command could not run.
func (c *Command) Run(args []string) int {
	inv := newInvocation(c, args)
	err := inv.run(c.Dir)
	switch {
	case err == nil:
		return exitFine
	case len(args) > 0 && args[0] == "hook": // any other exit code can erase the user's prompt
		inv.reportHookError(err)
		return exitFine
	case errors.Is(err, errCheckFailed):
		return exitCheckFailed
	default:
		inv.reportError(err)
		return exitCannotRun
	}
}

func (inv *invocation) run(dir string) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = hint.Add(fmt.Errorf("an internal fault: %v", fault),
				"no memory file was changed; please report it, with the input if you can")
		}
	}()
	if err := inv.enter(dir); err != nil {
		return err
	}
	app := inv.app()
	args, err := inv.arrangeArguments(app)
	if err != nil {
		return err
	}
	return app.Run(append([]string{programName}, args...))
}

// commands lists the commands in the order of the help text.
func (inv *invocation) commands() []*cli.Command {
	return []*cli.Command{
		inv.withStores(inv.parseCommand(), storeUse{}),
		inv.withStores(inv.indexCommand(), storeUse{reportsUnreadable: true, writesIntoStores: true}),
		inv.withStores(inv.validateCommand(), storeUse{offersAll: true, reportsUnreadable: true}),
		inv.withStores(inv.statsCommand(), storeUse{offersAll: true}),
		inv.withStores(inv.compactCommand(), storeUse{}),
		inv.withStores(inv.planCommand(), storeUse{}),
		inv.withStores(inv.evalCommand(), storeUse{}),
		inv.withStores(inv.hookCommand(), storeUse{}),
		inv.withStores(inv.suggestCommand(), storeUse{}),
		inv.renderCommand(),
		inv.loadoutCommand(),
		inv.completionCommand(),
		inv.manCommand(),
	}
}

func (inv *invocation) app() *cli.App {
	usageError := func(c *cli.Context, err error, _ bool) error {
		return hint.Add(err, "see %s --help", c.Command.HelpName)
	}
	commands := inv.commands()
	for _, command := range commands {
		command.HideHelpCommand = true // "help" may be a task's first word
		command.OnUsageError = usageError
	}
	return &cli.App{
		Name:     programName,
		HelpName: programName,
		Usage:    "keep a coding agent's memory whole, small and findable",
		Description: described(
			"It reads a MEMORY.md and its topic files, and never edits them: every change is a patch.",
			"claude-memories validate"),
		Version:                   version(),
		Commands:                  commands,
		Reader:                    inv.stdin,
		Writer:                    inv.stdout,
		ErrWriter:                 inv.stderr,
		OnUsageError:              usageError,
		DisableSliceFlagSeparator: true,                         // a glob can contain commas
		ExitErrHandler:            func(*cli.Context, error) {}, // Run decides the exit code
	}
}
