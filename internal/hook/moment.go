package hook

import (
	"cmp"
	"strings"

	"github.com/claude-memories/claude-memories/internal/recall"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// A site is where a conversation takes place. It turns the paths in a call into paths in the project.
type site struct {
	// roots are the project's work trees that are known, the innermost first, with forward slashes.
	roots []string
}

// momentOfCall says what a tool call does. It reports false for a tool that says nothing about the work.
func (s site) momentOfCall(tool string, input ToolInput) (recall.Moment, bool) {
	switch tool {
	case "Bash", "PowerShell", "run_shell_command":
		return recall.Moment{Script: s.withoutRoots(input.Command), Purpose: input.Description}, true
	case "Read", "read_file":
		file, inProject := s.relative(input.file())
		return recall.Moment{File: file}, inProject
	case "Edit", "MultiEdit", "Write", "NotebookEdit", "replace", "write_file":
		file, inProject := s.relative(input.file())
		return recall.Moment{File: file, Edits: true}, inProject
	case "Agent", "Task":
		return recall.Moment{Delegates: true, Purpose: input.Description + "\n" + s.withoutRoots(input.Prompt)}, true
	case "Skill":
		return recall.Moment{Skill: input.Skill}, true
	default:
		return recall.Moment{}, false
	}
}

func (t ToolInput) file() string { return cmp.Or(t.FilePath, t.NotebookPath) }

// relative returns a file's path in the project, given its absolute path.
func (s site) relative(file string) (path string, inProject bool) {
	file = strings.ReplaceAll(file, `\`, "/")
	for _, root := range s.roots {
		if path, inProject := strings.CutPrefix(file, root+"/"); inProject {
			return path, true
		}
	}
	return "", false
}

// withoutRoots makes the project's paths in a text relative, since the name of the project says nothing about a call.
func (s site) withoutRoots(text string) string {
	const maxBytes = 64 << 10 // more than is ever looked at
	text = textfile.Head(text, maxBytes)
	for _, root := range s.roots {
		if root != "" {
			text = strings.ReplaceAll(text, root, ".")
		}
	}
	return text
}
