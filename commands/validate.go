package commands

import (
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/checkout"
	"github.com/claude-memories/claude-memories/internal/git"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/validate"
)

// A validateRun is the validate command with its flags.
type validateRun struct {
	*invocation
	options  validate.Options
	excluded exclusions
	baseline string
	scope    checkout.Scope
	format   format

	strict, notes, rules bool
}

// A target is a store, with the options that it is checked under.
type target struct {
	store   workspace.Store
	options validate.Options
}

func (inv *invocation) validateCommand() *cli.Command {
	r := &validateRun{invocation: inv}
	flags := []cli.Flag{
		switchFlag("stale", "also report paths that Git's history shows were moved or removed", &r.scope.WholeHistory),
		&cli.StringFlag{
			Name:   "since",
			Usage:  "also report paths and names that were removed since the merge base with `REV`",
			Action: r.setSince,
		},
		switchFlag("staged", "check the store as it is staged, and against the staged change", &r.scope.Staged),
		switchFlag("strict", "exit 1 for a warning too", &r.strict),
		switchFlag("notes", "list notes, which are otherwise only counted", &r.notes),
		&cli.StringSliceFlag{Name: "disable", Usage: "turn off the rules `CODE,...`", Action: r.disable},
		r.excluded.flag(),
		pathFlag("baseline", "report only what is not in `FILE`, an earlier run's JSON", &r.baseline),
		switchFlag("rules", "explain each rule", &r.rules),
	}
	formats := formatFlags(&r.format, formatGitHub, formatSARIF, formatRDJSONL, formatDiff)
	return &cli.Command{
		Name:      "validate",
		Usage:     "find dead links, orphans, overflow, secrets and other rot",
		ArgsUsage: "[PATH...]",
		Description: described("It exits 1 for an error, which means that memory is lost or unsafe.",
			"claude-memories validate .",
			"claude-memories validate --stale",
			"claude-memories validate --format diff | git apply"),
		Flags:  slices.Concat(flags, limitFlags(&r.options.Limit), formats),
		Action: func(*cli.Context) error { return r.run() },
	}
}

// setSince refuses an empty revision, which is what an unset shell variable gives.
func (r *validateRun) setSince(_ *cli.Context, revision string) error {
	if revision == "" {
		return hint.Add(errors.New("--since is empty"), "give a branch, a tag or a commit, such as origin/main")
	}
	r.scope.Since = revision
	return nil
}

func (r *validateRun) disable(_ *cli.Context, lists []string) error {
	codes := ruleCodes()
	for typed := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(lists, " "), ",", " ")) {
		code := validate.Code(strings.ToUpper(typed))
		if !slices.Contains(codes, code) {
			return unknown("rule", typed, codes, "see "+programName+" validate --rules")
		}
		r.options.Disable = append(r.options.Disable, code)
	}
	return nil
}

func ruleCodes() []validate.Code {
	var codes []validate.Code
	for _, rule := range validate.Rules() {
		codes = append(codes, rule.Code)
	}
	return codes
}

func (r *validateRun) run() error {
	if r.rules {
		return r.printRules()
	}
	if err := r.readBaseline(); err != nil {
		return err
	}
	// The session runs Git only for a scope that asks for it. A store that was read from the index needs it to the end.
	session := &checkout.Session{
		Scope:     r.scope,
		Workspace: r.workspace,
		Environ:   r.env,
		Notify:    func(notice workspace.Notice) { r.say("%s", notice) },
	}
	defer session.Close()
	targets, err := r.openTargets(session)
	if err != nil {
		return err
	}
	if r.format == formatDiff {
		return r.printFixes(targets)
	}
	return r.printReport(targets)
}

func (r *validateRun) printRules() error {
	if r.format == formatJSON {
		return r.print(render.JSON(validate.Rules()))
	}
	return r.print(r.terminal().Rules(validate.Rules()))
}

func (r *validateRun) readBaseline() error {
	if r.baseline == "" {
		return nil
	}
	baseline, err := readInput(r.invocation, r.baseline, validate.ReadBaseline)
	if err != nil {
		return hint.Add(err, "make one with %s validate --json > baseline.json", programName)
	}
	r.options.Baseline = baseline
	return nil
}

// openTargets reads the stores, and what Git knows about each if a flag asks for that.
func (r *validateRun) openTargets(session *checkout.Session) ([]target, error) {
	r.readOptions.FindAllSecrets = true
	stores, err := r.openAllWith(r.operands, func(place workspace.Place) (workspace.Store, error) {
		options := r.readOptions
		options.Folders = r.folders.For(place)
		return session.Open(place, options)
	})
	if err != nil {
		return nil, err
	}
	targets := make([]target, len(stores))
	for i, store := range stores {
		options := r.options
		options.FixNotes = r.notes
		options.Exclude = r.excluded.matcher(store, r.workspace.Dir)
		if err := r.addHistory(session, store, &options); err != nil {
			return nil, err
		}
		targets[i] = target{store: store, options: options}
	}
	return targets, nil
}

func (r *validateRun) addHistory(session *checkout.Session, store workspace.Store, options *validate.Options) error {
	if r.scope == (checkout.Scope{}) {
		return nil
	}
	verdicts, err := session.Verdicts(store)
	if err != nil && r.all && !errors.Is(err, git.ErrNotInstalled) {
		// Among all of a user's stores, some have no repository, and the other rules still apply to them.
		r.say("%v", err)
		return nil
	}
	if err != nil {
		return err
	}
	options.History = &verdicts
	if session.IsLeftOutOfCommit(store.Place) {
		r.say("%s is not part of the commit, so it is checked only for what the code has left behind. "+
			"To commit it, stage it with git add.",
			r.workspace.Shown(store.Place.Name()))
		options.Disable = slices.Concat(options.Disable, slices.DeleteFunc(ruleCodes(), isHistoryRule))
	}
	return nil
}

func isHistoryRule(code validate.Code) bool {
	return code == "MOVED_PATH" || code == "REMOVED_PATH" || code == "REMOVED_NAME"
}

func (r *validateRun) printReport(targets []target) error {
	report := render.Report{Notes: r.notes}
	for _, t := range targets {
		checked := render.Checked{Source: r.reportSource(t.store), Findings: validate.Check(t.store.Store, t.options)}
		report.Stores = append(report.Stores, checked)
	}
	failsStrictly := r.strict && report.Count(validate.Warning) > 0
	failed := report.Count(validate.Error) > 0 || failsStrictly || len(r.skipped) > 0
	return r.conclude(r.render(targets, report), failed)
}

// reportSource spells a store's paths for the reader of the chosen format.
func (r *validateRun) reportSource(store workspace.Store) render.Source {
	switch r.format {
	case formatText:
		return r.textSource(store)
	case formatJSON:
		return r.source(store)
	default:
		return r.reviewSource(store)
	}
}

func (r *validateRun) render(targets []target, report render.Report) string {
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
		return r.terminal().Report(report, r.fixCommand(targets, report))
	}
}

// fixCommand returns the pipeline that applies the fixes of a report.
func (r *validateRun) fixCommand(targets []target, report render.Report) string {
	fixes := make([]proposal, len(targets))
	for i, checked := range report.Stores {
		fixes[i].store = targets[i].store
		for _, finding := range checked.Findings {
			if r.notes || finding.Severity != validate.Note {
				fixes[i].edits = append(fixes[i].edits, finding.Fix...)
			}
		}
	}
	return r.applyCommand(r.patchFolder(fixes...), asDiff...)
}

func (r *validateRun) printFixes(targets []target) error {
	fixes, err := proposeFixes(targets)
	if err != nil {
		return err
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

// proposeFixes returns the fixes of each store. Two stores can share a file, which only the first of them changes.
func proposeFixes(targets []target) ([]proposal, error) {
	fixes := make([]proposal, len(targets))
	isPatched := map[string]bool{}
	for i, t := range targets {
		edits, err := validate.Fixes(t.store.Store, t.options)
		if err != nil {
			return nil, err
		}
		fixes[i].store = t.store
		for _, edit := range edits {
			file := t.store.OnDisk(edit.Path)
			if !isPatched[file] {
				isPatched[file] = true
				fixes[i].edits = append(fixes[i].edits, edit)
			}
		}
	}
	return fixes, nil
}
