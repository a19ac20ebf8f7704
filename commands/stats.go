package commands

import (
	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/render"
)

func (s *session) statsCommand() *cli.Command {
	var chosen format
	return &cli.Command{
		Name:        "stats",
		Usage:       "draw a store's token budget",
		ArgsUsage:   "[PATH...]",
		Description: described("It shows the use of the load limit, what is always loaded and what on demand, and the largest topics.", "claude-memories stats memory"),
		Flags:       formatFlags(&chosen),
		Action: func(*cli.Context) error {
			stores, err := s.openAll(s.operands)
			if err != nil {
				return err
			}
			var result struct {
				Stores []index.Stats `json:"stores"`
			}
			for _, st := range stores {
				result.Stores = append(result.Stores, index.Measure(st.Store, index.StatsOptions{PathOf: st.from(s.dir).PathOf}))
			}
			if chosen == formatJSON {
				return s.print(render.JSON(result))
			}
			return s.print(s.terminal().Stats(result.Stores))
		},
	}
}
