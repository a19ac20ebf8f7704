package commands

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/adopt"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/suggest"
)

// A compactRun is the compact command with its flags.
type compactRun struct {
	*invocation
	limit  parse.Limit
	fix    bool
	format format
}

func (inv *invocation) compactCommand() *cli.Command {
	r := &compactRun{invocation: inv}
	fix := &cli.BoolFlag{
		Name:        "fix",
		Usage:       "also make every certain fix of validate, in the same patch",
		Destination: &r.fix,
	}
	return &cli.Command{
		Name:      "compact",
		Usage:     "print a patch that brings MEMORY.md under the load limit and loses nothing",
		ArgsUsage: "[PATH]",
		Description: described("Finished and old text moves word for word into files that MEMORY.md then links to.",
			"claude-memories compact | git apply",
			"claude-memories compact --fix | git apply"),
		Flags:  slices.Concat([]cli.Flag{fix}, limitFlags(&r.limit), formatFlags(&r.format, formatDiff)),
		Action: func(*cli.Context) error { return r.run() },
	}
}

func (r *compactRun) run() error {
	store, err := r.openOperand()
	if err != nil {
		return err
	}
	name := r.workspace.Shown(store.Place.Name())
	result, err := r.compact(store.Store)
	if err != nil {
		return fmt.Errorf("%s %w", name, err)
	}
	// A secret in MEMORY.md was an error. So only the fix of a topic can be withheld, and the rest works without it.
	patch, err := r.drawPatch(proposal{store: store, edits: result.Edits})
	if err != nil {
		return err
	}
	report := compactReport{
		Result:     result,
		store:      store.Store,
		name:       name,
		wantsFixes: r.fix,
		patch:      patch.text,
		applyIn:    r.workspace.Typed(patch.folder),
	}
	r.say("%s", report.summary())
	if r.format == formatJSON {
		return r.print(report.json())
	}
	return r.printPatch(patch)
}

// compact returns the edits for a store, with its fixes if those were asked for.
func (r *compactRun) compact(store *parse.Store) (adopt.Result, error) {
	if store.Layout.Generated {
		load := store.Measure(r.limit)
		return adopt.Result{Before: load, After: load}, nil
	}
	if r.fix {
		return adopt.Store(store, r.limit)
	}
	compaction, err := suggest.Compact(store, suggest.CompactOptions{Limit: r.limit})
	return adopt.Result{
		Edits:    compaction.Edits,
		Before:   compaction.Before,
		After:    compaction.After,
		NewFiles: max(0, len(compaction.Edits)-1), // the first edit is to MEMORY.md
	}, err
}
