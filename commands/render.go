package commands

import (
	"cmp"
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/suggest"
)

// A renderRun is the render command with its flags.
type renderRun struct {
	*invocation
	only   string
	format format
}

func (inv *invocation) renderCommand() *cli.Command {
	r := &renderRun{invocation: inv}
	only := pathFlag("only", "print only the file named `FILENAME`", &r.only)
	return &cli.Command{
		Name:      "render",
		Usage:     "print the memory files for suggestions",
		ArgsUsage: "[FILE|-]",
		Description: described(
			"It reads JSON or JSON Lines. One suggestion gives exactly its file; "+
				"several are each headed by their name.",
			`claude-memories suggest --format jsonl | jq 'select(.confidence == "certain")' | claude-memories render`,
		),
		Flags:  append([]cli.Flag{only}, formatFlags(&r.format)...),
		Action: func(*cli.Context) error { return r.run() },
	}
}

func (r *renderRun) run() error {
	suggestions, err := r.readSuggestions()
	if err != nil {
		return err
	}
	if r.only != "" {
		suggestions, err = suggestionNamed(r.only, suggestions)
		if err != nil {
			return err
		}
	}
	if len(suggestions) == 0 {
		r.say("There are no suggestions to render.")
	}
	if r.format == formatJSON {
		return r.print(memoryFilesJSON(suggestions))
	}
	return r.printVerbatim(render.MemoryFiles(suggestions))
}

func (r *renderRun) readSuggestions() ([]suggest.Suggestion, error) {
	name, err := r.oneOperand("FILE")
	if err != nil {
		return nil, err
	}
	if name == "" && isTerminal(r.stdin) {
		err := errors.New("render has no suggestions to read")
		return nil, hint.Add(err, "try %s suggest --json | %[1]s render", programName)
	}
	return readInput(r.invocation, cmp.Or(name, standardStream), suggest.ReadSuggestions)
}

// suggestionNamed returns a list of just the suggestion for one file.
func suggestionNamed(fileName string, suggestions []suggest.Suggestion) ([]suggest.Suggestion, error) {
	var names []string
	for _, suggestion := range suggestions {
		if suggestion.FileName == fileName {
			return []suggest.Suggestion{suggestion}, nil
		}
		names = append(names, suggestion.FileName)
	}
	listed := cmp.Or(english.List(names, "and"), "no file")
	return nil, unknown("file name", fileName, names, "the suggestions are for "+listed)
}

// memoryFilesJSON returns the name and the complete text of the file that each suggestion proposes.
func memoryFilesJSON(suggestions []suggest.Suggestion) string {
	type file struct {
		FileName string `json:"fileName"`
		Text     string `json:"text"`
	}
	files := make([]file, len(suggestions))
	for i, suggestion := range suggestions {
		files[i] = file{FileName: suggestion.FileName, Text: render.MemoryFile(suggestion)}
	}
	return render.JSON(files)
}
