// Package trigger reads the commands and paths that a note declares in its frontmatter,
// and matches them against what an agent does.
package trigger

import (
	"errors"
	"path"
	"strings"

	"github.com/claude-memories/claude-memories/internal/shell"
)

// Command is one item of a note's "commands".
type Command struct {
	// Command is the trigger without its wrappers.
	shell.Command
}

// ParseCommand reads a trigger such as "git push" or "uv run pytest".
// An error completes a sentence that starts with the trigger's text.
func ParseCommand(text string) (Command, error) {
	// People carry over the wildcard of Claude Code's permission rules. It is implied here.
	text = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(text), ":*"), " *")
	written, err := shell.One(text)
	if err != nil {
		return Command{}, err
	}
	layers := written.Layers()
	command := layers[len(layers)-1]
	if strings.ContainsAny(command.Program, "$*?") {
		return Command{}, errors.New("must start with the plain name of a program")
	}
	return Command{command}, nil
}

// Matches reports whether a command runs the trigger's program, and has its other words in order.
func (c Command) Matches(command shell.Command) bool {
	if command.Program != c.Program {
		return false
	}
	wanted := c.Args
	for i, arg := range command.Args {
		// The "push" of git commit -m "push" is text.
		isText := arg.Quoted && i > 0 && command.Args[i-1].IsFlag()
		if len(wanted) > 0 && !isText && isSameWord(wanted[0].Text, arg.Text) {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

// isSameWord also takes "--force=yes" for "--force", and "./docs/a.md" for "docs".
func isSameWord(wanted, arg string) bool {
	if wanted == arg {
		return true
	}
	if strings.HasPrefix(wanted, "-") {
		return strings.HasPrefix(arg, wanted+"=")
	}
	wanted, arg = path.Clean(wanted), path.Clean(arg)
	isGlobMatch, _ := path.Match(wanted, arg) // a word that is no valid glob has been compared as text
	return isGlobMatch || strings.HasPrefix(arg+"/", wanted+"/")
}
