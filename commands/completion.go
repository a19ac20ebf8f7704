package commands

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/hint"
)

func (inv *invocation) completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print the completion script for a shell",
		ArgsUsage: "bash|zsh|fish",
		Description: described("Load it from your shell's start-up file.",
			"source <(claude-memories completion bash)"),
		Action: func(c *cli.Context) error {
			shell, err := inv.oneOperand("shell")
			if err != nil {
				return err
			}
			script, err := completionScript(c.App, shell)
			if err != nil {
				return err
			}
			return inv.print(script)
		},
	}
}

func completionScript(app *cli.App, shell string) (string, error) {
	const advice = "use bash, zsh or fish"
	switch shell {
	case "bash":
		return bashCompletion(app), nil
	case "zsh":
		return zshCompletion(app), nil
	case "fish":
		return app.ToFishCompletion()
	case "":
		return "", hint.Add(errors.New("completion needs a shell"), advice)
	default:
		return "", unknown("shell", shell, []string{"bash", "zsh", "fish"}, advice)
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
