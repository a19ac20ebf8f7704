package commands

import (
	"cmp"
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/suggest"
)

func (inv *invocation) renderCommand() *cli.Command {
	var (
		only   string
		chosen format
	)
	return &cli.Command{
		Name:      "render",
		Usage:     "print the memory files for suggestions",
		ArgsUsage: "[FILE|-]",
		Description: described("It reads JSON or JSON Lines. One suggestion gives exactly its file; several are each headed by their name.",
			`claude-memories suggest --format jsonl | jq 'select(.confidence == "certain")' | claude-memories render`),
		Flags:  append([]cli.Flag{pathFlag("only", "print only the file named `FILENAME`", &only)}, formatFlags(&chosen)...),
		Action: func(*cli.Context) error { return inv.renderFiles(only, chosen) },
	}
}

func (inv *invocation) renderFiles(only string, chosen format) error {
	name, err := inv.oneOperand("FILE")
	if err != nil {
		return err
	}
	if name == "" && isTerminal(inv.stdin) {
		return hint.Add(errors.New("render has no suggestions to read"), "try %s suggest --json | %[1]s render", programName)
	}
	suggestions, err := readInput(inv, cmp.Or(name, standardStream), suggest.ReadSuggestions)
	if err != nil {
		return err
	}
	if only != "" {
		var names []string
		for _, suggestion := range suggestions {
			names = append(names, suggestion.FileName)
		}
		at := slices.Index(names, only)
		if at < 0 {
			return unknown("file name", only, names, "the suggestions are for "+cmp.Or(english.List(names, "and"), "no file"))
		}
		suggestions = suggestions[at : at+1]
	}
	if len(suggestions) == 0 {
		inv.say("There are no suggestions to render.")
	}
	if chosen == formatText {
		return inv.printVerbatim(render.MemoryFiles(suggestions))
	}
	return inv.print(render.MemoryFilesJSON(suggestions))
}
