package commands

import (
	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/render"
)

func (s *session) parseCommand() *cli.Command {
	var chosen format
	return &cli.Command{
		Name:        "parse",
		Aliases:     []string{"analyze"},
		Usage:       "show a store's sections, references, topics, orphans and missing files",
		ArgsUsage:   "[PATH]",
		Description: described("PATH is a MEMORY.md, a topic file or a folder.", "claude-memories parse memory/MEMORY.md"),
		Flags:       formatFlags(&chosen),
		Action: func(*cli.Context) error {
			st, err := s.openOperand()
			if err != nil {
				return err
			}
			if chosen == formatJSON {
				return s.print(render.StoreJSON(st.from(s.dir)))
			}
			return s.print(s.terminal().Store(st.from(s.dir)))
		},
	}
}
