package commands

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/validate"
)

type validation struct {
	*session
	options              validate.Options
	globs                []string
	baseline             string
	strict, notes, rules bool
	format               format
}

func (s *session) validateCommand() *cli.Command {
	run := &validation{session: s}
	return &cli.Command{
		Name:      "validate",
		Usage:     "find dead links, orphans, overflow, secrets and other rot",
		ArgsUsage: "[PATH...]",
		Description: described("It exits 1 for an error, which means that memory is lost or unsafe.",
			"claude-memories validate .", "claude-memories validate --format diff | git apply"),
		Flags: slices.Concat([]cli.Flag{
			switchFlag("strict", "exit 1 for a warning too", &run.strict),
			switchFlag("notes", "list notes, which are otherwise only counted", &run.notes),
			&cli.StringSliceFlag{Name: "disable", Usage: "turn off the rules `CODE,...`", Action: run.disable},
			&cli.StringSliceFlag{Name: "exclude", Usage: "drop the findings in files that match `GLOB`", Action: run.exclude},
			pathFlag("baseline", "report only what is not in `FILE`, an earlier run's JSON", &run.baseline),
			switchFlag("rules", "explain each rule", &run.rules),
		}, limitFlags(&run.options.Limit), formatFlags(&run.format, formatGitHub, formatSARIF, formatRDJSONL, formatDiff)),
		Action: func(*cli.Context) error { return run.run() },
	}
}

func (r *validation) disable(_ *cli.Context, lists []string) error {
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

func (r *validation) exclude(_ *cli.Context, globs []string) error {
	for _, glob := range globs {
		if !doublestar.ValidatePattern(filepath.ToSlash(glob)) {
			return hinted(fmt.Errorf("--exclude %s is not a valid glob", glob), "close each [ and {")
		}
		r.globs = append(r.globs, path.Clean(filepath.ToSlash(glob)))
	}
	return nil
}

// optionsFor matches a glob against a file or a folder above it: by its name, or
// by its path from the working directory, the store, the project or the system's root.
func (r *validation) optionsFor(st store) validate.Options {
	options := r.options
	options.FixNotes = r.notes
	folders := []string{r.dir, filepath.Dir(st.place.Memory), st.onDisk(st.Folder), st.place.Root}
	options.Exclude = func(file string) bool {
		return slices.ContainsFunc(r.globs, func(glob string) bool {
			matches := func(pattern, spelled string) bool {
				return doublestar.MatchUnvalidated(pattern, spelled) || doublestar.MatchUnvalidated(pattern+"/**", spelled)
			}
			return !strings.Contains(glob, "/") && matches("**/"+glob, file) || filepath.IsAbs(glob) && matches(glob, filepath.ToSlash(st.onDisk(file))) ||
				slices.ContainsFunc(folders, func(folder string) bool { return matches(glob, st.from(folder).PathOf(file)) })
		})
	}
	return options
}

func (r *validation) run() error {
	if r.rules && r.format == formatJSON {
		return r.print(render.JSON(validate.Rules()))
	} else if r.rules {
		return r.print(r.terminal().Rules(validate.Rules()))
	}
	if r.baseline != "" {
		var err error
		if r.options.Baseline, err = readInput(r.session, r.baseline, validate.ReadBaseline); err != nil {
			return hinted(err, "make one with %s validate --json > baseline.json", programName)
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
	for _, st := range stores {
		report.Stores = append(report.Stores, render.Checked{Source: st.from(r.dir), Findings: validate.Check(st.Store, r.optionsFor(st))})
	}
	return r.conclude(r.render(stores, report), report.Count(validate.Error) > 0 || r.strict && report.Count(validate.Warning) > 0)
}

func (r *validation) render(stores []store, report render.Report) string {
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

func (r *validation) printFixes(stores []store) error {
	fixes := make([]proposal, len(stores))
	// Two stores can share a file, which one patch must change only once.
	patched := map[string]bool{}
	for i, st := range stores {
		edits, err := validate.Fixes(st.Store, r.optionsFor(st))
		if err != nil {
			return err
		}
		fixes[i].store = st
		for _, edit := range edits {
			if file := st.onDisk(edit.Path); !patched[file] {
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
