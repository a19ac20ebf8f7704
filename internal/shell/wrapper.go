package shell

import (
	"slices"
	"strings"
)

// Layers returns the command, and then each command that it runs in turn.
// "sudo uv run pytest -x" has three layers, and the last is "pytest -x".
func (c Command) Layers() []Command {
	const maxLayers = 6
	layers := []Command{c}
	for len(layers) < maxLayers {
		inner := layers[len(layers)-1].wrapped()
		if len(inner) == 0 {
			break
		}
		layers = append(layers, commandOf(inner))
	}
	return layers
}

// wrapped returns the words of the command that c runs, or nothing if c is no wrapper.
func (c Command) wrapped() []Word {
	switch c.Program {
	case "sudo", "doas":
		return skipOptions(c.Args, "-u", "-g")
	case "env":
		return skipOptions(c.Args, "-u", "-C")
	case "nice", "ionice", "watch":
		return skipOptions(c.Args, "-n", "-c")
	case "xargs":
		return skipOptions(c.Args, "-n", "-I", "-P", "-L", "-d")
	case "timeout", "gtimeout":
		withDuration := skipOptions(c.Args, "-s", "-k")
		return withDuration[min(1, len(withDuration)):]
	case "npx", "bunx", "pnpx", "uvx":
		return withoutVersion(skipOptions(c.Args, "-p", "--package", "--from", "--with", "--python"))
	case "time", "nohup", "exec", "caffeinate", "dotenv", "stdbuf":
		return skipOptions(c.Args, "-e")
	case "command":
		if c.HasFlag("-v") { // it only looks the program up
			return nil
		}
		return skipOptions(c.Args)
	case "uv", "poetry", "pipenv", "pdm", "hatch", "pipx", "pixi", "conda", "rye":
		return c.afterSubcommand("run")
	case "npm", "pnpm", "yarn", "bundle", "mise", "asdf":
		return withoutVersion(c.afterSubcommand("exec", "dlx"))
	default:
		return c.interpreted()
	}
}

// interpreted returns the script or module that an interpreter is given, with its arguments.
func (c Command) interpreted() []Word {
	name := strings.TrimRight(c.Program, "0123456789.") // python3.12
	isInterpreter := c.isShell() || slices.Contains([]string{"python", "node", "ruby", "tsx", "ts-node"}, name)
	operands := skipOptions(c.Args)
	options := Command{Args: c.Args[:len(c.Args)-len(operands)]}
	if !isInterpreter || len(operands) == 0 || operands[0].Text == "-" {
		return nil
	}
	_, hasScript := c.inlineScript()
	hasInlineCode := !c.isShell() && options.HasFlag("-c", "-e", "-p", "--eval")
	if hasScript || hasInlineCode {
		return nil
	}
	return operands
}

// inlineScript returns the script that follows a shell's -c, which may be joined to other letters as in -lc.
func (c Command) inlineScript() (string, bool) {
	if !c.isShell() {
		return "", false
	}
	for i, arg := range c.Args {
		if !arg.IsFlag() {
			break
		}
		isShort := !strings.HasPrefix(arg.Text, "--")
		if isShort && strings.HasSuffix(arg.Text, "c") && i+1 < len(c.Args) {
			return c.Args[i+1].Text, true
		}
	}
	return "", false
}

func (c Command) isShell() bool {
	return slices.Contains([]string{"sh", "bash", "zsh", "dash"}, c.Program)
}

// afterSubcommand returns what follows a package manager's subcommand, such as the "run" of "uv run".
func (c Command) afterSubcommand(names ...string) []Word {
	withValue := []string{
		"-C", "-F", "-n", "-p", "--dir", "--directory", "--extra", "--filter", "--group", "--package", "--prefix",
		"--project", "--python", "--with",
	}
	args := skipOptions(c.Args, withValue...)
	if len(args) == 0 || !slices.Contains(names, args[0].Text) {
		return nil
	}
	return skipOptions(args[1:], withValue...)
}

// skipOptions drops the flags and assignments that args start with. The flags in withValue take the next word too.
func skipOptions(args []Word, withValue ...string) []Word {
	for len(args) > 0 {
		first := args[0]
		isAssignment := !first.Quoted && strings.Contains(first.Text, "=")
		switch {
		case slices.Contains(withValue, first.Text):
			args = args[min(2, len(args)):]
		case first.IsFlag() || isAssignment:
			args = args[1:]
		default:
			return args
		}
	}
	return args
}

// withoutVersion turns "prettier@3 --check" into "prettier --check".
func withoutVersion(words []Word) []Word {
	if len(words) == 0 {
		return nil
	}
	at := strings.LastIndexByte(words[0].Text, '@')
	if at <= 0 {
		return words
	}
	return append([]Word{{Text: words[0].Text[:at]}}, words[1:]...)
}
