package commands

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
	note    suggest.Note
	options suggest.Options
	memory  string
	explain bool
	format  format
}

func (inv *invocation) suggestCommand() *cli.Command {
	r := &suggestRun{invocation: inv, options: suggest.Options{MinConfidence: parse.High}}
	commonFlags := []cli.Flag{
		pathFlag("memory", "compare with the store at `PATH`, or start one there", &r.memory),
		switchFlag("explain", "give each item's verdict, and the rule behind it", &r.explain),
	}
	formats := formatFlags(&r.format, formatJSONL, formatDiff, formatRDJSONL)
	return &cli.Command{
		Name:      "suggest",
		Usage:     "propose a patch that saves a note, or what a DeltaMind snapshot has settled",
		ArgsUsage: "[SNAPSHOT|-]",
		Description: described(
			"It proposes nothing that the store already says. Without --note it reads SNAPSHOT, "+
				"or else the nearest .deltamind/snapshot.json.",
			"claude-memories suggest --note 'Queue invoice emails' --why 'the provider throttles bursts'",
			"claude-memories suggest --note 'Never push to main' --command 'git push' --format diff | git apply",
			"claude-memories suggest snapshot.json --explain",
		),
		Flags:  slices.Concat(r.noteFlags(), r.snapshotFlags(), commonFlags, formats),
		Action: r.run,
	}
}

func (r *suggestRun) snapshotFlags() []cli.Flag {
	setMinSourceTurns := func(turns int) { r.options.MinSourceTurns = &turns }
	return []cli.Flag{
		choiceFlag("min-confidence", "admit a snapshot's items from `CONFIDENCE` up", &r.options.MinConfidence,
			parse.Low, parse.Medium, parse.High, parse.Certain),
		countFlag("min-source-turns", "admit items that `N` turns or more support", "2", 0, setMinSourceTurns),
		switchFlag("include-tentative", "admit tentative items", &r.options.IncludeTentative),
		switchFlag("include-superseded", "admit superseded items", &r.options.IncludeSuperseded),
	}
}

func (r *suggestRun) run(c *cli.Context) error {
	if c.IsSet("note") {
		return r.runOnNote()
	}
	for _, flag := range r.noteFlags() {
		name := flag.Names()[0]
		if c.IsSet(name) {
			return hint.Add(fmt.Errorf("--%s describes a note, and none was given", name), "add --note TEXT")
		}
	}
	return r.runOnSnapshot()
}

func (r *suggestRun) runOnSnapshot() error {
	snapshot, err := r.readSnapshot()
	if errors.Is(err, errNoSnapshot) {
		return hint.Add(fmt.Errorf("no note was given, and %w", err),
			"to save a note: %s suggest --note TEXT\n"+
				"to read a DeltaMind snapshot: %[1]s suggest SNAPSHOT, or - for standard input", programName)
	}
	if err != nil {
		return err
	}
	store, err := r.openStore()
	if err != nil {
		return err
	}
	r.options.Store = store.Store
	advice := suggest.FromSnapshot(snapshot, r.options)
	err = r.printAdvice(store, advice)
	// This is always said, because with the defaults most snapshots yield little.
	for _, line := range heldBack(snapshot.Items, advice.Verdicts) {
		r.say("%s", line)
	}
	return err
}

// needsStore reports whether the format shows changes to a store, and not only the suggestions.
func (r *suggestRun) needsStore() bool {
	return r.format == formatDiff || r.format == formatRDJSONL
}

// openStore opens the store to compare with, or starts the one that --memory names.
// If no store stands out and the format needs none, it returns the zero Store.
func (r *suggestRun) openStore() (workspace.Store, error) {
	place, err := r.findOne(r.memory)
	switch {
	case err == nil:
		return r.open(place)
	case r.memory == "" && r.needsStore():
		return workspace.Store{}, withAdviceToNameStore(err)
	case r.memory == "":
		r.say("No store is compared (%v), so every suggestion is a create. Name one with --memory.", err)
		if errors.Is(err, workspace.ErrNoStore) {
			r.sayNotices(r.workspace.AdoptionNotices())
		}
		return workspace.Store{}, nil
	}
	place, canStart := r.workspace.PlaceToStart(r.memory, err)
	if !canStart {
		return workspace.Store{}, err
	}
	r.say("Starting a new store, %s", r.workspace.Shown(place.Memory))
	return r.workspace.OpenNew(place)
}

// withAdviceToNameStore keeps what a failed search says after its own advice. That lists the places
// that were tried, among them the folder in which the agent would look for a new store.
func withAdviceToNameStore(err error) error {
	advice := "name a store with --memory, or a folder in which to start one"
	earlier, _ := hint.Of(err)
	_, tried, hasList := strings.Cut(earlier, "\n")
	if hasList && errors.Is(err, workspace.ErrNoStore) {
		advice += ". These were tried:\n" + tried
	}
	return hint.Add(err, "%s", advice)
}

func (r *suggestRun) printAdvice(store workspace.Store, advice suggest.Advice) error {
	changes := proposal{store: store}
	for _, suggestion := range advice.Suggestions {
		changes.edits = append(changes.edits, suggestion.Edits...)
	}
	err := r.warnOfLoadLimit(changes)
	if err != nil {
		return err
	}
	if r.explain {
		err = r.printVerdicts(advice.Verdicts)
		if err != nil {
			return err
		}
	}
	switch r.format {
	case formatJSON:
		return r.print(render.JSON(advice.Suggestions))
	case formatJSONL:
		return r.print(render.JSONLines(advice.Suggestions))
	case formatRDJSONL:
		return r.printForReview(store, advice.Suggestions)
	case formatDiff:
		return r.printAsPatch(changes, advice.Suggestions)
	default:
		return r.printAsText(changes, advice.Suggestions)
	}
}

// warnOfLoadLimit says so if the changes would leave MEMORY.md near its load limit, or past it.
func (r *suggestRun) warnOfLoadLimit(changes proposal) error {
	if len(changes.edits) == 0 {
		return nil
	}
	patched, err := changes.store.Patched(changes.edits)
	if err != nil {
		return err
	}
	load := patched.Measure(parse.Limit{})
	if !load.IsNearLimit() {
		return nil
	}
	state := fmt.Sprintf("at %d%% of the load limit", int(load.Percent()))
	if load.IsTruncated() {
		state = fmt.Sprintf("past the load limit, and %s will not be loaded", english.Count(load.LostLines, "line"))
	}
	compact := []string{programName, "compact"}
	if r.memory != "" {
		compact = append(compact, r.memory)
	}
	r.say("warning: after this change, %s is %s. Make room with %s",
		r.workspace.Shown(changes.store.Place.Memory), state, hint.Shell(compact...))
	return nil
}

// printVerdicts uses standard error if standard output is meant for a program.
func (r *suggestRun) printVerdicts(verdicts []suggest.Verdict) error {
	if r.format == formatText {
		return r.print(r.terminal().Verdicts(verdicts, describeHold) + "\n")
	}
	r.sayLines(render.Terminal{}.Verdicts(verdicts, describeHold))
	return nil
}

// checkPatchable returns the reason why no patch can make the suggestions in a store, if there is one.
func (r *suggestRun) checkPatchable(store workspace.Store, suggestions []suggest.Suggestion) error {
	lacksEdits := func(suggestion suggest.Suggestion) bool { return len(suggestion.Edits) == 0 }
	if !slices.ContainsFunc(suggestions, lacksEdits) {
		return nil
	}
	memory := r.workspace.Shown(store.Place.Memory)
	if store.Layout.Generated {
		err := fmt.Errorf("%s generates %s and would overwrite any edit, so there is no patch",
			store.Layout.AgentName, memory)
		return hint.Add(err, "write it in AGENTS.md, or name another store with --memory")
	}
	return hint.Add(fmt.Errorf("%s is not UTF-8, so a patch cannot change it", memory), "save it as UTF-8")
}

func (r *suggestRun) printForReview(store workspace.Store, suggestions []suggest.Suggestion) error {
	// A review comment only shows a new file, so it needs no edit of MEMORY.md, whatever its encoding.
	if store.Layout.Generated {
		return r.checkPatchable(store, suggestions)
	}
	return r.print(render.SuggestionsRDJSONL(r.reviewSource(store), suggestions))
}

func (r *suggestRun) printAsPatch(changes proposal, suggestions []suggest.Suggestion) error {
	err := r.checkPatchable(changes.store, suggestions)
	if err != nil {
		return err
	}
	patch, err := r.drawWholePatch(changes)
	if err != nil {
		return err
	}
	return r.printPatch(patch, asDiff...)
}

func (r *suggestRun) printAsText(changes proposal, suggestions []suggest.Suggestion) error {
	apply, err := r.commandToOffer(changes, suggestions)
	if err != nil {
		return err
	}
	return r.print(r.terminal().Suggestions(suggestions, apply))
}

// commandToOffer returns the command that applies the suggestions.
// If that command would print no patch, it says why, and returns "".
func (r *suggestRun) commandToOffer(changes proposal, suggestions []suggest.Suggestion) (string, error) {
	if changes.store.Store == nil || len(suggestions) == 0 {
		return "", nil
	}
	obstacle := r.checkPatchable(changes.store, suggestions)
	if obstacle != nil {
		advice, _ := hint.Of(obstacle)
		r.say("%v: %s.", obstacle, advice)
		return "", nil
	}
	patch, err := r.drawPatch(changes)
	if err != nil || patch.withheld {
		return "", err
	}
	return r.applyCommand(patch.folder, asDiff...), nil
}
