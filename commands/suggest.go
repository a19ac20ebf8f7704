package commands

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/locate"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/suggest"
)

type suggesting struct {
	*session
	options suggest.Options
	memory  string
	explain bool
	format  format
}

func (s *session) suggestCommand() *cli.Command {
	run := &suggesting{session: s, options: suggest.Options{MinConfidence: parse.High}}
	return &cli.Command{
		Name:      "suggest",
		Usage:     "propose memory files from a DeltaMind snapshot",
		ArgsUsage: "[SNAPSHOT|-]",
		Description: described("SNAPSHOT defaults to the nearest .deltamind/snapshot.json. No flag admits a hypothesis or a branch.",
			"claude-memories suggest --explain", "claude-memories suggest --format diff | git apply"),
		Flags: append([]cli.Flag{
			pathFlag("memory", "compare with the store at `PATH`, or start one there", &run.memory),
			choiceFlag("min-confidence", "admit items from `CONFIDENCE` up", &run.options.MinConfidence, parse.Low, parse.Medium, parse.High, parse.Certain),
			countFlag("min-source-turns", "admit items that `N` turns or more support", "2", 0, func(n int) { run.options.MinSourceTurns = &n }),
			switchFlag("include-tentative", "admit tentative items", &run.options.IncludeTentative),
			switchFlag("include-superseded", "admit superseded items", &run.options.IncludeSuperseded),
			switchFlag("explain", "give each item's verdict, and the rule behind it", &run.explain),
		}, formatFlags(&run.format, formatJSONL, formatDiff, formatRDJSONL)...),
		Action: func(*cli.Context) error { return run.run() },
	}
}

// readSnapshot reads the one that the command's operand names, or the nearest.
func (s *session) readSnapshot() (*parse.Snapshot, error) {
	name, err := s.oneOperand("SNAPSHOT")
	if err != nil {
		return nil, err
	}
	if len(s.operands) == 0 {
		path, err := locate.Nearest(s.dir, filepath.Join(".deltamind", "snapshot.json"))
		if path == "" {
			return nil, hinted(cmp.Or(err, errors.New("there is no .deltamind/snapshot.json here or above")), "name a snapshot, or - for standard input")
		}
		name = s.shown(path)
		s.say("Reading %s", name)
	}
	return readInput(s, name, parse.ReadSnapshot)
}

func (r *suggesting) run() error {
	snapshot, err := r.readSnapshot()
	if err != nil {
		return err
	}
	st, err := r.openStore()
	if err != nil {
		return err
	}
	r.options.Store = st.Store
	advice := suggest.FromSnapshot(snapshot, r.options)
	changes := proposal{store: st}
	for _, suggestion := range advice.Suggestions {
		changes.edits = append(changes.edits, suggestion.Edits...)
	}
	if err := r.warnOfOverflow(changes); err != nil {
		return err
	}
	if r.explain && r.format == formatText {
		err = r.print(r.terminal().Verdicts(advice.Verdicts, describeHold) + "\n")
	} else if r.explain {
		r.sayLines(render.Terminal{}.Verdicts(advice.Verdicts, describeHold))
	}
	if err == nil {
		err = r.printAdvice(advice, changes)
	}
	r.sayWhatWasHeld(snapshot, advice.Verdicts)
	return err
}

// openStore returns the zero store if the format needs none, and none stands out.
func (r *suggesting) openStore() (store, error) {
	place, err := r.onePlace(r.memory)
	if err == nil {
		return r.open(place, parse.Options{})
	}
	if r.memory == "" {
		if r.format == formatDiff || r.format == formatRDJSONL {
			return store{}, hinted(err, "name a store with --memory, or a folder in which to start one")
		}
		r.say("No store is compared (%v), so every suggestion is a create. Name one with --memory.", err)
		return store{}, nil
	}
	path := r.absolute(r.memory)
	absent := !locate.Exists(path)
	switch {
	case absent && filepath.Base(path) == claudecode.MemoryFile:
	case absent && !markdown.HasExtension(path), errors.Is(err, errNoStore):
		path = filepath.Join(path, claudecode.MemoryFile)
	default:
		return store{}, err
	}
	r.say("Starting a new store, %s", r.shown(path))
	return r.open(locate.New(path), parse.Options{MayBeNew: true})
}

func (r *suggesting) warnOfOverflow(changes proposal) error {
	if len(changes.edits) == 0 {
		return nil
	}
	patched, err := changes.store.Patched(changes.edits)
	if err != nil {
		return err
	}
	if load := patched.Measure(parse.Limit{}); load.IsTruncated() {
		r.say("warning: with these, %s is past the load limit, and %s will not be loaded. Make room with %s compact.",
			r.shown(changes.store.place.Memory), english.Count(load.LostLines, "line"), programName)
	}
	return nil
}

func (r *suggesting) printAdvice(advice suggest.Advice, changes proposal) error {
	switch r.format {
	case formatJSON:
		return r.print(render.JSON(advice.Suggestions))
	case formatJSONL:
		return r.print(render.JSONLines(advice.Suggestions))
	case formatRDJSONL:
		return r.print(render.SuggestionsRDJSONL(changes.store.from(r.dir), advice.Suggestions))
	case formatDiff:
		if slices.ContainsFunc(advice.Suggestions, func(s suggest.Suggestion) bool { return len(s.Edits) == 0 }) {
			return hinted(fmt.Errorf("%s is not UTF-8, so a patch cannot change it", r.shown(changes.store.place.Memory)), "save it as UTF-8")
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
