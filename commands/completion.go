package commands

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

func (s *session) completionCommand() *cli.Command {
	return &cli.Command{
		Name:        "completion",
		Usage:       "print the completion script for a shell",
		ArgsUsage:   "bash|zsh|fish",
		Description: described("Load it from your shell's start-up file.", "source <(claude-memories completion bash)"),
		Action: func(c *cli.Context) error {
			shell, err := s.oneOperand("shell")
			if err != nil {
				return err
			}
			script := ""
			switch shell {
			case "bash":
				script = bashCompletion(c.App)
			case "zsh":
				script = zshCompletion(c.App)
			case "fish":
				script, err = c.App.ToFishCompletion()
			case "":
				err = hinted(errors.New("completion needs a shell"), "use bash, zsh or fish")
			default:
				err = unknown("shell", shell, []string{"bash", "zsh", "fish"}, "use bash, zsh or fish")
			}
			if err != nil {
				return err
			}
			return s.print(script)
		},
	}
}

func (s *session) manCommand() *cli.Command {
	return &cli.Command{
		Name:        "man",
		Usage:       "print the manual page",
		Description: described("It is in roff, for man.", "claude-memories man | man -l -"),
		Action: func(c *cli.Context) error {
			page, err := c.App.ToManWithSection(1)
			if err != nil {
				return err
			}
			return s.print(page)
		},
	}
}

// completionCases returns the commands' names, and the branches of a shell's case that set each one's flags.
func completionCases(app *cli.App) (names, cases string) {
	var all []string
	var branches strings.Builder
	for _, command := range app.VisibleCommands() {
		flags := []string{"--help"}
		for _, flag := range command.Flags {
			if name := flag.Names()[0]; name != "help" {
				flags = append(flags, "--"+name)
			}
		}
		all = append(all, command.Name)
		fmt.Fprintf(&branches, "    %s) flags=%q ;;\n", strings.Join(command.Names(), "|"), strings.Join(flags, " "))
	}
	return strings.Join(all, " "), branches.String()
}

func bashCompletion(app *cli.App) string {
	names, cases := completionCases(app)
	return fmt.Sprintf(`_claude_memories() {
  local word=${COMP_WORDS[COMP_CWORD]} flags
  case ${COMP_WORDS[1]} in
%s  esac
  if ((COMP_CWORD == 1)); then
    COMPREPLY=($(compgen -W %q -- "$word"))
  elif [[ $word == -* ]]; then
    COMPREPLY=($(compgen -W "$flags" -- "$word"))
  fi
}
complete -o default -F _claude_memories claude-memories
`, cases, names)
}

func zshCompletion(app *cli.App) string {
	names, cases := completionCases(app)
	return fmt.Sprintf(`#compdef claude-memories
_claude-memories() {
  local flags
  case ${words[2]} in
%s  esac
  if ((CURRENT == 2)); then
    compadd %s
  elif [[ $PREFIX == -* ]]; then
    compadd -- ${=flags}
  else
    _files
  fi
}
if [[ ${funcstack[1]} == _claude-memories ]]; then
  _claude-memories "$@"
else
  compdef _claude-memories claude-memories
fi
`, cases, names)
}
