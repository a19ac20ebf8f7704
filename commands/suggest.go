package commands

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/suggest"
)

// A suggestRun is the suggest command with its flags.
type suggestRun struct {
	*invocation
	options suggest.Options
	memory  string
	explain bool
	format  format
}

func (inv *invocation) suggestCommand() *cli.Command {
	r := &suggestRun{invocation: inv, options: suggest.Options{MinConfidence: parse.High}}
	return &cli.Command{
		Name:      "suggest",
		Usage:     "propose memory files from a DeltaMind snapshot",
		ArgsUsage: "[SNAPSHOT|-]",
		Description: described("SNAPSHOT defaults to the nearest .deltamind/snapshot.json. No flag admits a hypothesis or a branch.",
			"claude-memories suggest --explain", "claude-memories suggest --format diff | git apply"),
		Flags: append([]cli.Flag{
			pathFlag("memory", "compare with the store at `PATH`, or start one there", &r.memory),
			choiceFlag("min-confidence", "admit items from `CONFIDENCE` up", &r.options.MinConfidence, parse.Low, parse.Medium, parse.High, parse.Certain),
			countFlag("min-source-turns", "admit items that `N` turns or more support", "2", 0, func(n int) { r.options.MinSourceTurns = &n }),
			switchFlag("include-tentative", "admit tentative items", &r.options.IncludeTentative),
			switchFlag("include-superseded", "admit superseded items", &r.options.IncludeSuperseded),
			switchFlag("explain", "give each item's verdict, and the rule behind it", &r.explain),
		}, formatFlags(&r.format, formatJSONL, formatDiff, formatRDJSONL)...),
		Action: func(*cli.Context) error { return r.run() },
	}
}

func (r *suggestRun) run() error {
	snapshot, err := r.readSnapshot()
	if err != nil {
		return err
	}
	store, err := r.openStore()
	if err != nil {
		return err
	}
	r.options.Store = store.Store
	advice := suggest.FromSnapshot(snapshot, r.options)
	changes := proposal{store: store}
	for _, suggestion := range advice.Suggestions {
		changes.edits = append(changes.edits, suggestion.Edits...)
	}
	if err := r.warnOfOverflow(changes); err != nil {
		return err
	}
	if r.explain && r.format == formatText {
		err = r.print(r.terminal().Verdicts(advice.Verdicts, render.DescribeHold) + "\n")
	} else if r.explain {
		r.sayLines(render.Terminal{}.Verdicts(advice.Verdicts, render.DescribeHold))
	}
	if err == nil {
		err = r.printAdvice(advice, changes)
	}
	// This is always said, because with the defaults most snapshots yield little.
	for _, line := range render.HeldBack(snapshot.Items, advice.Verdicts) {
		r.say("%s", line)
	}
	return err
}

// openStore returns the zero store if the format needs none, and none stands out.
func (r *suggestRun) openStore() (workspace.Store, error) {
	place, err := r.findOne(r.memory)
	if err == nil {
		return r.open(place)
	}
	if r.memory == "" {
		if r.format == formatDiff || r.format == formatRDJSONL {
			return workspace.Store{}, hint.Add(err, "name a store with --memory, or a folder in which to start one")
		}
		r.say("No store is compared (%v), so every suggestion is a create. Name one with --memory.", err)
		return workspace.Store{}, nil
	}
	place, canStart := r.workspace.PlaceToStart(r.memory, err)
	if !canStart {
		return workspace.Store{}, err
	}
	r.say("Starting a new store, %s", r.workspace.Shown(place.Memory))
	return r.workspace.OpenNew(place)
}

func (r *suggestRun) warnOfOverflow(changes proposal) error {
	if len(changes.edits) == 0 {
		return nil
	}
	patched, err := changes.store.Patched(changes.edits)
	if err != nil {
		return err
	}
	if load := patched.Measure(parse.Limit{}); load.IsTruncated() {
		r.say("warning: with these, %s is past the load limit, and %s will not be loaded. Make room with %s compact.",
			r.workspace.Shown(changes.store.Place.Memory), english.Count(load.LostLines, "line"), programName)
	}
	return nil
}

func (r *suggestRun) printAdvice(advice suggest.Advice, changes proposal) error {
	switch r.format {
	case formatJSON:
		return r.print(render.JSON(advice.Suggestions))
	case formatJSONL:
		return r.print(render.JSONLines(advice.Suggestions))
	case formatRDJSONL:
		return r.print(render.SuggestionsRDJSONL(r.source(changes.store), advice.Suggestions))
	case formatDiff:
		if slices.ContainsFunc(advice.Suggestions, func(s suggest.Suggestion) bool { return len(s.Edits) == 0 }) {
			return hint.Add(fmt.Errorf("%s is not UTF-8, so a patch cannot change it", r.workspace.Shown(changes.store.Place.Memory)), "save it as UTF-8")
		}
		patch, err := r.drawWholePatch(changes)
		if err != nil {
			return err
		}
		return r.printPatch(patch, asDiff...)
	default:
		apply := ""
		if len(changes.edits) > 0 {
			apply = r.applyCommand(r.patchFolder(changes), asDiff...)
		}
		return r.print(r.terminal().Suggestions(advice.Suggestions, apply))
	}
}
