package commands

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"
)

// A typedFlag is a flag as the user gave it.
type typedFlag struct {
	name  string
	words []string
}

// arrange puts a command's flags before its operands, because the library stops
// reading flags at the first operand. It also catches mistyped names.
func (s *session) arrange(app *cli.App) ([]string, error) {
	if len(s.args) == 0 {
		return nil, hinted(errors.New("no command was given"), "try %s validate, or see %[1]s --help", programName)
	}
	name, rest := s.args[0], s.args[1:]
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
	command := app.Command(name)
	if command == nil {
		var names []string
		for _, command := range app.Commands {
			names = append(names, command.Names()...)
		}
		return nil, unknown("command", name, names, "see "+programName+" --help")
	}
	if err := s.sortArguments(command, rest); err != nil {
		return nil, err
	}
	if command.ArgsUsage == "" && len(s.operands) > 0 {
		return nil, hinted(fmt.Errorf("%s takes no argument, and was given %q", name, s.operands[0]), "see %s %s --help", programName, name)
	}
	args := []string{name}
	for _, flag := range s.flags {
		if flag.name == "help" {
			return []string{name, "--help"}, nil
		}
		args = append(args, flag.words...)
	}
	return append(append(args, "--"), s.operands...), nil
}

func (s *session) sortArguments(command *cli.Command, args []string) error {
	flags := append(slices.Clone(command.Flags), cli.HelpFlag)
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			s.operands = append(s.operands, args[i+1:]...)
			break
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		// A task such as "- fix the build" is no flag.
		if !strings.HasPrefix(arg, "-") || name == "" || strings.ContainsAny(name, " \n") {
			s.operands = append(s.operands, arg)
			continue
		}
		at := slices.IndexFunc(flags, func(flag cli.Flag) bool { return slices.Contains(flag.Names(), name) })
		if at < 0 {
			var names []string
			for _, flag := range flags {
				names = append(names, "--"+flag.Names()[0])
			}
			typed, _, _ := strings.Cut(arg, "=")
			return unknown("flag", typed, names, fmt.Sprintf("see %s %s --help. What follows -- is never a flag", programName, command.Name))
		}
		typed := typedFlag{flags[at].Names()[0], []string{arg}}
		_, isSwitch := flags[at].(*cli.BoolFlag)
		if _, err := strconv.ParseBool(value); isSwitch && hasValue && err != nil {
			return hinted(fmt.Errorf("--%s takes no value", name), "give just --%s", name)
		}
		if !isSwitch && !hasValue {
			if i++; i == len(args) || strings.HasPrefix(args[i], "--") {
				return hinted(fmt.Errorf("%s needs a value", arg), "see %s %s --help", programName, command.Name)
			}
			typed.words = append(typed.words, args[i])
		}
		s.flags = append(s.flags, typed)
	}
	return nil
}

// oneOperand returns the command's only operand, or nothing.
func (s *session) oneOperand(what string) (string, error) {
	if len(s.operands) > 1 {
		return "", hinted(fmt.Errorf("%s takes one %s, and was given %d", s.args[0], what, len(s.operands)), "put a path that has spaces in quotes")
	}
	return strings.Join(s.operands, ""), nil
}

// commandLine returns the command that is running, ready for a shell, with extra in place of its format.
func (s *session) commandLine(extra ...string) string {
	line := []string{programName, s.args[0]}
	for _, flag := range s.flags {
		if !slices.Contains([]string{"format", "json", "explain", "strict"}, flag.name) {
			line = append(line, flag.words...)
		}
	}
	line = append(line, extra...)
	if slices.ContainsFunc(s.operands, func(operand string) bool { return operand != "-" && strings.HasPrefix(operand, "-") }) {
		line = append(line, "--")
	}
	return shellWords(append(line, s.operands...)...)
}

func shellWords(words ...string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%"
	quoted := slices.Clone(words)
	for i, word := range quoted {
		if word == "" || strings.Trim(word, plain) != "" {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
