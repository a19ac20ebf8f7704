package commands

import (
	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/render"
)

func (inv *invocation) parseCommand() *cli.Command {
	var chosen format
	return &cli.Command{
		Name:      "parse",
		Aliases:   []string{"analyze"},
		Usage:     "show a store's sections, references, topics, orphans and missing files",
		ArgsUsage: "[PATH]",
		Description: described("PATH is a MEMORY.md, a topic file or a folder.",
			"claude-memories parse memory/MEMORY.md"),
		Flags:  formatFlags(&chosen),
		Action: func(*cli.Context) error { return inv.showStore(chosen) },
	}
}

func (inv *invocation) showStore(chosen format) error {
	store, err := inv.openOperand()
	if err != nil {
		return err
	}
	if chosen == formatJSON {
		return inv.print(render.StoreJSON(inv.source(store)))
	}
	return inv.print(inv.terminal().Store(inv.textSource(store)))
}
