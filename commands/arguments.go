package commands

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/nearest"
)

// A typedFlag is a flag as the user gave it: one word, or two if its value is a word of its own.
type typedFlag struct {
	name  string
	words []string
}

// arrangeArguments returns the arguments with the command's flags before its operands, because
// urfave/cli stops reading flags at the first operand. It also catches mistyped names.
func (inv *invocation) arrangeArguments(app *cli.App) ([]string, error) {
	if len(inv.args) == 0 {
		return nil, hint.Add(errors.New("no command was given"), "try %s validate, or see %[1]s --help", programName)
	}
	name, rest := inv.args[0], inv.args[1:]
	switch {
	case slices.Contains([]string{"-h", "--help", "-v", "--version"}, name), name == "help" && len(rest) == 0:
		return []string{name}, nil
	case name == "version":
		return []string{"--version"}, nil
	case name == "help":
		name, rest = rest[0], []string{"--help"}
	case strings.HasPrefix(name, "-"):
		return nil, unknown("flag", name, []string{"--help", "--version"}, "a command's flags go after its name")
	}
	command, err := findCommand(app, name)
	if err != nil {
		return nil, err
	}
	if err := inv.splitArguments(command, rest); err != nil {
		return nil, err
	}
	if command.ArgsUsage == "" && len(inv.operands) > 0 {
		err := fmt.Errorf("%s takes no argument, and was given %q", name, inv.operands[0])
		return nil, hint.Add(err, "see %s %s --help", programName, name)
	}
	args := []string{name}
	for _, flag := range inv.flags {
		if flag.name == "help" {
			return []string{name, "--help"}, nil
		}
		args = append(args, flag.words...)
	}
	return slices.Concat(args, []string{"--"}, inv.operands), nil
}

func findCommand(app *cli.App, name string) (*cli.Command, error) {
	if command := app.Command(name); command != nil {
		return command, nil
	}
	var names []string
	for _, command := range app.Commands {
		names = append(names, command.Names()...)
	}
	return nil, unknown("command", name, names, "see "+programName+" --help")
}

// splitArguments sorts a command's arguments into inv.flags and inv.operands.
func (inv *invocation) splitArguments(command *cli.Command, args []string) error {
	for len(args) > 0 {
		switch {
		case args[0] == "--":
			inv.operands = append(inv.operands, args[1:]...)
			return nil
		case looksLikeFlag(args[0]):
			flag, err := readFlag(command, args)
			if err != nil {
				return err
			}
			inv.flags = append(inv.flags, flag)
			args = args[len(flag.words):]
		default:
			inv.operands = append(inv.operands, args[0])
			args = args[1:]
		}
	}
	return nil
}

// looksLikeFlag is false for "-", and for a task such as "- fix the build".
func looksLikeFlag(arg string) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return strings.HasPrefix(arg, "-") && name != "" && !strings.ContainsAny(name, " \n")
}

// isLongFlag is true for "--json" and for "--", but not for a value such as "--force is banned".
func isLongFlag(arg string) bool {
	if arg == "--" {
		return true
	}
	return strings.HasPrefix(arg, "--") && looksLikeFlag(arg)
}

// readFlag reads the flag at the start of args, together with its value.
func readFlag(command *cli.Command, args []string) (typedFlag, error) {
	typed, value, hasValue := strings.Cut(args[0], "=")
	flag, err := findFlag(command, typed)
	if err != nil {
		return typedFlag{}, err
	}
	name := flag.Names()[0]
	_, isSwitch := flag.(*cli.BoolFlag)
	if _, err := strconv.ParseBool(value); isSwitch && hasValue && err != nil {
		return typedFlag{}, hint.Add(fmt.Errorf("--%s takes no value", name), "give just --%s", name)
	}
	if isSwitch || hasValue {
		return typedFlag{name: name, words: args[:1]}, nil
	}
	if len(args) == 1 || isLongFlag(args[1]) {
		err := fmt.Errorf("%s needs a value", typed)
		return typedFlag{}, hint.Add(err, "see %s %s --help", programName, command.Name)
	}
	return typedFlag{name: name, words: args[:2]}, nil
}

func findFlag(command *cli.Command, typed string) (cli.Flag, error) {
	var names []string
	for _, flag := range append(slices.Clone(command.Flags), cli.HelpFlag) {
		if slices.Contains(flag.Names(), strings.TrimLeft(typed, "-")) {
			return flag, nil
		}
		names = append(names, "--"+flag.Names()[0])
	}
	advice := fmt.Sprintf("see %s %s --help. What follows -- is never a flag", programName, command.Name)
	return nil, unknown("flag", typed, names, advice)
}

// unknown returns the error for a mistyped name. Its hint is the nearest right name, or else the fallback.
func unknown[Name ~string](what, typed string, names []Name, fallback string) error {
	err := fmt.Errorf("unknown %s %q", what, typed)
	if near, ok := nearest.Name(typed, names); ok {
		return hint.Add(err, "did you mean %s?", near)
	}
	return hint.Add(err, "%s", fallback)
}

// oneOperand returns the command's only operand, or "" if it has none. what names the operand in an error.
func (inv *invocation) oneOperand(what string) (string, error) {
	switch len(inv.operands) {
	case 0:
		return "", nil
	case 1:
		return inv.operands[0], nil
	default:
		err := fmt.Errorf("%s takes one %s, and was given %d", inv.args[0], what, len(inv.operands))
		return "", hint.Add(err, "put a path that has spaces in quotes")
	}
}

// reportingFlags change only how a command reports its result, so a command line that we suggest leaves them out.
var reportingFlags = []string{"format", "json", "explain", "strict", "check"}

// commandLine returns the running command, ready for a shell, with extra in place of its reporting flags.
func (inv *invocation) commandLine(extra ...string) string {
	words := []string{programName, inv.args[0]}
	for _, flag := range inv.flags {
		if !slices.Contains(reportingFlags, flag.name) {
			words = append(words, flag.words...)
		}
	}
	words = append(words, extra...)
	startsWithDash := func(operand string) bool { return operand != standardStream && strings.HasPrefix(operand, "-") }
	if slices.ContainsFunc(inv.operands, startsWithDash) {
		words = append(words, "--")
	}
	return hint.Shell(append(words, inv.operands...)...)
}
