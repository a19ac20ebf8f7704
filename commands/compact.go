package commands

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/suggest"
)

// A compactRun is the compact command with its flags.
type compactRun struct {
	*invocation
	limit  parse.Limit
	format format
}

func (inv *invocation) compactCommand() *cli.Command {
	r := &compactRun{invocation: inv}
	return &cli.Command{
		Name:      "compact",
		Usage:     "print a patch that brings MEMORY.md under the load limit and loses nothing",
		ArgsUsage: "[PATH]",
		Description: described("Sections move word for word into files that MEMORY.md then links to.",
			"claude-memories compact | git apply"),
		Flags:  append(limitFlags(&r.limit), formatFlags(&r.format, formatDiff)...),
		Action: func(*cli.Context) error { return r.run() },
	}
}

func (r *compactRun) run() error {
	store, err := r.openOperand()
	if err != nil {
		return err
	}
	name := r.workspace.Shown(store.Place.Memory)
	compaction, err := suggest.Compact(store.Store, suggest.CompactOptions{Limit: r.limit})
	if err != nil {
		return fmt.Errorf("%s %w", name, err)
	}
	r.say("%s", render.CompactionSummary(name, compaction))
	patch, err := r.drawWholePatch(proposal{store: store, edits: compaction.Edits})
	if err != nil {
		return err
	}
	if r.format == formatJSON {
		return r.print(render.CompactionJSON(compaction, patch.text, r.workspace.Shown(patch.folder)))
	}
	return r.printPatch(patch)
}
