package commands

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/validate"
)

// A validateRun is the validate command with its flags.
type validateRun struct {
	*invocation
	options              validate.Options
	globs                []string
	baseline             string
	strict, notes, rules bool
	format               format
}

func (inv *invocation) validateCommand() *cli.Command {
	r := &validateRun{invocation: inv}
	return &cli.Command{
		Name:      "validate",
		Usage:     "find dead links, orphans, overflow, secrets and other rot",
		ArgsUsage: "[PATH...]",
		Description: described("It exits 1 for an error, which means that memory is lost or unsafe.",
			"claude-memories validate .", "claude-memories validate --format diff | git apply"),
		Flags: slices.Concat([]cli.Flag{
			switchFlag("strict", "exit 1 for a warning too", &r.strict),
			switchFlag("notes", "list notes, which are otherwise only counted", &r.notes),
			&cli.StringSliceFlag{Name: "disable", Usage: "turn off the rules `CODE,...`", Action: r.disable},
			&cli.StringSliceFlag{Name: "exclude", Usage: "drop the findings in files that match `GLOB`", Action: r.exclude},
			pathFlag("baseline", "report only what is not in `FILE`, an earlier run's JSON", &r.baseline),
			switchFlag("rules", "explain each rule", &r.rules),
		}, limitFlags(&r.options.Limit), formatFlags(&r.format, formatGitHub, formatSARIF, formatRDJSONL, formatDiff)),
		Action: func(*cli.Context) error { return r.run() },
	}
}

func (r *validateRun) disable(_ *cli.Context, lists []string) error {
	var codes []validate.Code
	for _, rule := range validate.Rules() {
		codes = append(codes, rule.Code)
	}
	for typed := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(lists, " "), ",", " ")) {
		code := validate.Code(strings.ToUpper(typed))
		if !slices.Contains(codes, code) {
			return unknown("rule", typed, codes, "see "+programName+" validate --rules")
		}
		r.options.Disable = append(r.options.Disable, code)
	}
	return nil
}

func (r *validateRun) exclude(_ *cli.Context, globs []string) error {
	for _, glob := range globs {
		if !doublestar.ValidatePattern(filepath.ToSlash(glob)) {
			return hint.Add(fmt.Errorf("--exclude %s is not a valid glob", glob), "close each [ and {")
		}
		r.globs = append(r.globs, path.Clean(filepath.ToSlash(glob)))
	}
	return nil
}

// optionsFor matches a glob against a file or a folder above it: by its name, or
// by its path from the working directory, the store, the project or the system's root.
func (r *validateRun) optionsFor(store workspace.Store) validate.Options {
	options := r.options
	options.FixNotes = r.notes
	folders := []string{r.workspace.Dir, filepath.Dir(store.Place.Memory), store.OnDisk(store.Folder), store.Place.Root}
	options.Exclude = func(file string) bool {
		return slices.ContainsFunc(r.globs, func(glob string) bool {
			matches := func(pattern, spelled string) bool {
				return doublestar.MatchUnvalidated(pattern, spelled) || doublestar.MatchUnvalidated(pattern+"/**", spelled)
			}
			return !strings.Contains(glob, "/") && matches("**/"+glob, file) || filepath.IsAbs(glob) && matches(glob, filepath.ToSlash(store.OnDisk(file))) ||
				slices.ContainsFunc(folders, func(folder string) bool { return matches(glob, store.PathsFrom(folder)(file)) })
		})
	}
	return options
}

func (r *validateRun) run() error {
	if r.rules && r.format == formatJSON {
		return r.print(render.JSON(validate.Rules()))
	} else if r.rules {
		return r.print(r.terminal().Rules(validate.Rules()))
	}
	if r.baseline != "" {
		var err error
		if r.options.Baseline, err = readInput(r.invocation, r.baseline, validate.ReadBaseline); err != nil {
			return hint.Add(err, "make one with %s validate --json > baseline.json", programName)
		}
	}
	stores, err := r.openAll(r.operands)
	if err != nil {
		return err
	}
	if r.format == formatDiff {
		return r.printFixes(stores)
	}
	report := render.Report{Notes: r.notes}
	for _, store := range stores {
		report.Stores = append(report.Stores, render.Checked{Source: r.source(store), Findings: validate.Check(store.Store, r.optionsFor(store))})
	}
	return r.conclude(r.render(stores, report), report.Count(validate.Error) > 0 || r.strict && report.Count(validate.Warning) > 0)
}

func (r *validateRun) render(stores []workspace.Store, report render.Report) string {
	switch r.format {
	case formatJSON:
		return report.JSON()
	case formatGitHub:
		return report.GitHub()
	case formatSARIF:
		return report.SARIF(version())
	case formatRDJSONL:
		return report.RDJSONL()
	default:
		fixes := make([]proposal, len(stores))
		for i, checked := range report.Stores {
			fixes[i].store = stores[i]
			for _, finding := range checked.Findings {
				if r.notes || finding.Severity != validate.Note {
					fixes[i].edits = append(fixes[i].edits, finding.Fix...)
				}
			}
		}
		return r.terminal().Report(report, r.applyCommand(r.patchFolder(fixes...), asDiff...))
	}
}

func (r *validateRun) printFixes(stores []workspace.Store) error {
	fixes := make([]proposal, len(stores))
	// Two stores can share a file, which one patch must change only once.
	patched := map[string]bool{}
	for i, store := range stores {
		edits, err := validate.Fixes(store.Store, r.optionsFor(store))
		if err != nil {
			return err
		}
		fixes[i].store = store
		for _, edit := range edits {
			if file := store.OnDisk(edit.Path); !patched[file] {
				patched[file], fixes[i].edits = true, append(fixes[i].edits, edit)
			}
		}
	}
	patch, err := r.drawPatch(fixes...)
	if err != nil {
		return err
	}
	if patch.text == "" && !patch.withheld {
		r.say("The patch is empty: no finding has a fix that it can carry.")
	}
	return r.printPatch(patch, asDiff...)
}
