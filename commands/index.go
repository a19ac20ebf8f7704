package commands

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/validate"
)

const indexFile = "index.json"

// An indexRun is the index command with its flags.
type indexRun struct {
	*invocation
	options index.Options
	// out, root and usageLog are paths as the user typed them.
	out, root, usageLog    string
	check, strict, history bool
	format                 format
}

func (inv *invocation) indexCommand() *cli.Command {
	r := &indexRun{invocation: inv}
	return &cli.Command{
		Name:      "index",
		Usage:     "write index.json, the store's ai-loadout dispatch table",
		ArgsUsage: "[PATH...]",
		Description: described(
			"It goes into the memory folder beside MEMORY.md if there is one, else beside MEMORY.md.",
			"claude-memories index memory",
			"claude-memories index --check",
			"claude-memories index --out .claude/loadout/index.json --root .",
		),
		Flags: append([]cli.Flag{
			pathFlag("out", "write to `FILE`, or - for standard output", &r.out),
			pathFlag("root", "make paths relative to `DIR` (default: the folder of MEMORY.md)", &r.root),
			switchFlag("lazy", "set lazyLoad in the table", &r.options.Lazy),
			switchFlag("orphans", "give orphans entries too", &r.options.Orphans),
			switchFlag("check", "write nothing, and exit 1 if the index is stale", &r.check),
			switchFlag("strict", "exit 1 if a topic is missing or unreadable", &r.strict),
			pathFlag("usage", "fill the observed load from the usage log `FILE`", &r.usageLog),
			switchFlag("history", "fill the observed load from Claude Code's transcripts", &r.history),
		}, formatFlags(&r.format)...),
		Action: func(*cli.Context) error { return r.run() },
	}
}

func (r *indexRun) run() error {
	err := r.prepare()
	if err != nil {
		return err
	}
	stores, err := r.openAll(r.operands)
	if err != nil {
		return err
	}
	if err := r.checkDestination(stores); err != nil {
		return err
	}

	hasGaps := r.warnOfGaps(stores)
	failed := r.strict && hasGaps
	tables := r.buildTables(stores)
	if r.out == standardStream {
		return r.conclude(render.JSON(tables[0]), failed)
	}

	results := make([]render.Indexed, len(stores))
	for i, store := range stores {
		results[i], err = r.save(store, tables[i])
		if err != nil {
			return err
		}
		if r.check && results[i].Stale {
			failed = true
		}
	}
	return r.conclude(r.report(results), failed)
}

// prepare checks the flags, and reads the options that come from the environment and from the usage log.
func (r *indexRun) prepare() error {
	switch {
	case r.check && r.out == standardStream:
		return hint.Add(errors.New("--check needs a file to compare with"), "name one with --out, or leave --out out")
	case strings.HasSuffix(filepath.ToSlash(r.out), "/"):
		return hint.Add(fmt.Errorf("--out %s names a folder", r.out), "name a file, such as %s", r.out+indexFile)
	case r.root != "" && !diskpath.IsFolder(r.workspace.Abs(r.root)):
		return fmt.Errorf("--root %s is not a folder", r.root)
	case r.history && r.usageLog != "":
		return hint.Add(errors.New("--history and --usage would count the same loads twice"), "give one of them")
	}
	var err error
	r.options.Generated, err = parseSourceDateEpoch(r.getenv("SOURCE_DATE_EPOCH"))
	if err != nil || r.usageLog == "" {
		return err
	}
	r.options.Usage, err = readInput(r.invocation, r.usageLog, r.decodeUsageLog)
	return err
}

// parseSourceDateEpoch reads the variable with which reproducible builds fix the time. Empty gives the zero time.
func parseSourceDateEpoch(value string) (time.Time, error) {
	const lastSecondOfYear9999 = 253402300799
	if value == "" {
		return time.Time{}, nil
	}
	seconds, err := strconv.ParseInt(strings.TrimSpace(value), 10, 64)
	if err != nil || seconds < 0 || seconds > lastSecondOfYear9999 {
		err = fmt.Errorf("SOURCE_DATE_EPOCH cannot be %q", value)
		return time.Time{}, hint.Add(err, "set it to seconds since 1970, or unset it")
	}
	return time.Unix(seconds, 0), nil
}

// decodeUsageLog warns of lines that cannot be read, and fails if there are no others.
func (r *indexRun) decodeUsageLog(data []byte) ([]index.Use, error) {
	uses, skipped, err := index.ReadUsage(data)
	if err != nil || len(skipped) == 0 {
		return uses, err
	}
	if len(uses) == 0 {
		return nil, fmt.Errorf("is not a usage log: line %d is no record of a load", skipped[0])
	}
	lines := english.Count(len(skipped), "line")
	r.say("%s:%d: warning: passed over %s that cannot be read", inputName(r.usageLog), skipped[0], lines)
	return uses, nil
}

// warnOfGaps names the topics that get no entry, because they are missing or unreadable. It reports whether any are.
func (r *indexRun) warnOfGaps(stores []workspace.Store) bool {
	gapRules := []validate.Code{"MISSING_TOPIC_FILE", "UNREADABLE_FILE"}
	var otherRules []validate.Code
	for _, rule := range validate.Rules() {
		if !slices.Contains(gapRules, rule.Code) {
			otherRules = append(otherRules, rule.Code)
		}
	}
	hasGaps := false
	for _, store := range stores {
		pathOf := r.textSource(store).PathOf
		for _, gap := range validate.Check(store.Store, validate.Options{Disable: otherRules}) {
			place := fmt.Sprintf("%s:%d:%d", pathOf(gap.Path), gap.Start.Line, gap.Start.Column)
			r.say("%s: warning: %s; it gets no entry [%s]", place, gap.Message, gap.Code)
			hasGaps = true
		}
	}
	return hasGaps
}

func (r *indexRun) buildTables(stores []workspace.Store) []index.Table {
	var observed [][]index.Use
	if r.history {
		observed = r.usesInHistory(stores)
	}
	tables := make([]index.Table, len(stores))
	for i, store := range stores {
		options := r.options
		if r.root != "" {
			options.PathOf = store.PathsFrom(diskpath.Real(r.workspace.Abs(r.root)))
		}
		if r.history {
			options.Usage = observed[i]
		}
		tables[i] = index.Build(store.Store, options)
	}
	return tables
}

// usesInHistory returns for each store the loads that the transcripts show, in the form of a usage log.
func (r *indexRun) usesInHistory(stores []workspace.Store) [][]index.Use {
	uses := make([][]index.Use, len(stores))
	for i, usage := range r.readHistory(stores) {
		for _, load := range usage.Loads {
			topic := stores[i].Topics[load.Topic]
			uses[i] = append(uses[i], index.Use{TaskHash: load.Task, Tokens: textfile.Tokens(topic.Text)})
		}
		if len(usage.Loads) == 0 {
			r.say("%s: warning: the observed load stays null, because no topic was used in the %s found",
				r.workspace.Shown(stores[i].Place.Memory), english.Count(usage.Conversations, "conversation"))
		}
	}
	return uses
}

// checkDestination refuses to write where the user cannot have meant.
func (r *indexRun) checkDestination(stores []workspace.Store) error {
	first := stores[0]
	if r.out != "" && len(stores) > 1 {
		err := fmt.Errorf("--out takes one store, and %d were found", len(stores))
		return hint.Add(err, "name one, such as %s", r.workspace.Typed(first.Place.Memory))
	}
	// A generated store in the home folder serves every project, and was found only because this one has none.
	isNamed := len(r.operands) > 0 || r.workspace.Agent != nil || r.out != ""
	isElsewhere := !diskpath.Within(first.Place.Folder(), r.workspace.Dir) && first.Place.Scope == workspace.Private
	if first.Layout.Generated && isElsewhere && !isNamed {
		err := fmt.Errorf("%w in this project", workspace.ErrNoStore)
		return hint.Add(err, "to index %s's own store, give --agent %s", first.Layout.AgentName, first.Place.Agent.ID)
	}
	return nil
}

func (r *indexRun) destination(store workspace.Store) string {
	if r.out != "" {
		return r.workspace.Abs(r.out)
	}
	return filepath.Join(store.Place.IndexFolder(), indexFile)
}

// save writes the table to the store's index.json. With --check it only compares the two.
func (r *indexRun) save(store workspace.Store, table index.Table) (render.Indexed, error) {
	out, err := r.outputAt(r.destination(store), store.Place.Root)
	if err != nil {
		return render.Indexed{}, err
	}
	result := render.Indexed{
		Path:       out.name,
		Status:     render.Unchanged,
		Entries:    len(table.Entries),
		Budget:     table.Budget,
		Difference: index.Difference{Added: []string{}, Removed: []string{}, Changed: []string{}},
	}
	text := render.JSON(table)
	if out.old == text {
		return result, nil
	}
	old, err := out.oldTable()
	if err != nil {
		return result, err
	}
	result.Difference = index.Compare(old, table)
	switch {
	case !r.check:
		result.Status = render.Written
		return result, out.write(text)
	case out.old == "":
		result.Status = render.Absent
	case result.Stale:
		result.Status = render.Stale
	}
	return result, nil
}

// An indexReport is the JSON of the index command.
type indexReport struct {
	Indexes []render.Indexed `json:"indexes"`
}

func (r *indexRun) report(results []render.Indexed) string {
	if r.format == formatJSON {
		return render.JSON(indexReport{Indexes: results})
	}
	return r.terminal().Indexes(results, r.commandLine())
}
