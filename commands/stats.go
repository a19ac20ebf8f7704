package commands

import (
	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/render"
)

// A statsRun is the stats command with its flags.
type statsRun struct {
	*invocation
	format format
}

func (inv *invocation) statsCommand() *cli.Command {
	r := &statsRun{invocation: inv}
	return &cli.Command{
		Name:      "stats",
		Usage:     "draw a store's token budget",
		ArgsUsage: "[PATH...]",
		Description: described(
			"It shows the use of the load limit, what is always loaded and what on demand, and the largest topics.",
			"claude-memories stats memory"),
		Flags:  formatFlags(&r.format),
		Action: func(*cli.Context) error { return r.run() },
	}
}

func (r *statsRun) run() error {
	stores, err := r.openAll(r.operands)
	if err != nil {
		return err
	}
	budgets := make([]index.Stats, len(stores))
	for i, store := range stores {
		budgets[i] = index.Measure(store.Store, index.StatsOptions{PathOf: store.PathsFrom(r.workspace.Dir)})
	}
	if r.format == formatJSON {
		return r.print(render.StatsJSON(budgets))
	}
	return r.print(r.terminal().Stats(budgets))
}
