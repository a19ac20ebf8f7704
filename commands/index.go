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
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/validate"
)

const indexFile = "index.json"

// An indexRun is the index command with its flags.
type indexRun struct {
	*invocation
	options          index.Options
	out, root, usage string
	check, strict    bool
	format           format
}

func (inv *invocation) indexCommand() *cli.Command {
	r := &indexRun{invocation: inv}
	return &cli.Command{
		Name:      "index",
		Usage:     "write index.json, the store's ai-loadout dispatch table",
		ArgsUsage: "[PATH...]",
		Description: described("It goes into the memory folder beside MEMORY.md if there is one, else beside MEMORY.md.",
			"claude-memories index memory", "claude-memories index --check", "claude-memories index --out .claude/loadout/index.json --root ."),
		Flags: append([]cli.Flag{
			pathFlag("out", "write to `FILE`, or - for standard output", &r.out),
			pathFlag("root", "make paths relative to `DIR` (default: the folder of MEMORY.md)", &r.root),
			switchFlag("lazy", "set lazyLoad in the table", &r.options.Lazy),
			switchFlag("orphans", "give orphans entries too", &r.options.Orphans),
			switchFlag("check", "write nothing, and exit 1 if the index is stale", &r.check),
			switchFlag("strict", "exit 1 if a topic is missing or unreadable", &r.strict),
			pathFlag("usage", "fill the observed load from the usage log `FILE`", &r.usage),
		}, formatFlags(&r.format)...),
		Action: func(*cli.Context) error { return r.run() },
	}
}

func (r *indexRun) run() error {
	if err := r.readOptions(); err != nil {
		return err
	}
	stores, err := r.openAll(r.operands)
	if err != nil {
		return err
	}
	if r.out != "" && len(stores) > 1 {
		return hint.Add(fmt.Errorf("--out takes one store, and %d were found", len(stores)), "name one, such as %s", r.workspace.Shown(stores[0].Place.Memory))
	}
	var results []render.Indexed
	failed := false
	for _, store := range stores {
		failed = r.warnOfGaps(store) && r.strict || failed
		options := r.options
		if r.root != "" {
			options.PathOf = store.PathsFrom(diskpath.Real(r.workspace.Abs(r.root)))
		}
		table := index.Build(store.Store, options)
		if r.out == standardStream {
			return r.conclude(render.JSON(table), failed)
		}
		result, err := r.save(store, table)
		if err != nil {
			return err
		}
		results, failed = append(results, result), failed || r.check && result.Stale
	}
	return r.conclude(r.report(results), failed)
}

func (r *indexRun) readOptions() error {
	if r.check && r.out == standardStream {
		return hint.Add(errors.New("--check needs a file to compare with"), "name one with --out, or leave --out out")
	}
	if strings.HasSuffix(filepath.ToSlash(r.out), "/") {
		return hint.Add(fmt.Errorf("--out %s names a folder", r.out), "name a file, such as %s", r.out+indexFile)
	}
	if r.root != "" && !diskpath.IsFolder(r.workspace.Abs(r.root)) {
		return fmt.Errorf("--root %s is not a folder", r.root)
	}
	if epoch := r.getenv("SOURCE_DATE_EPOCH"); epoch != "" {
		const lastSecondOfYear9999 = 253402300799
		seconds, err := strconv.ParseInt(strings.TrimSpace(epoch), 10, 64)
		if err != nil || seconds < 0 || seconds > lastSecondOfYear9999 {
			return hint.Add(fmt.Errorf("SOURCE_DATE_EPOCH cannot be %q", epoch), "set it to seconds since 1970, or unset it")
		}
		r.options.Generated = time.Unix(seconds, 0)
	}
	if r.usage == "" {
		return nil
	}
	var err error
	r.options.Usage, err = readInput(r.invocation, r.usage, func(data []byte) ([]index.Use, error) {
		uses, skipped, err := index.ReadUsage(data)
		if len(skipped) > 0 && len(uses) == 0 {
			return nil, fmt.Errorf("is not a usage log: line %d is no record of a load", skipped[0])
		} else if len(skipped) > 0 {
			r.say("%s:%d: warning: passed over %s that cannot be read", inputName(r.usage), skipped[0], english.Count(len(skipped), "line"))
		}
		return uses, err
	})
	return err
}

// warnOfGaps says which topics get no entry, and reports whether there are any.
func (r *indexRun) warnOfGaps(store workspace.Store) bool {
	var others []validate.Code
	for _, rule := range validate.Rules() {
		if !slices.Contains([]validate.Code{"MISSING_TOPIC_FILE", "UNREADABLE_FILE"}, rule.Code) {
			others = append(others, rule.Code)
		}
	}
	gaps := validate.Check(store.Store, validate.Options{Disable: others})
	for _, gap := range gaps {
		r.say("%s:%d:%d: warning: %s; it gets no entry [%s]", store.PathsFrom(r.workspace.Dir)(gap.Path), gap.Start.Line, gap.Start.Column, gap.Message, gap.Code)
	}
	return len(gaps) > 0
}

func (r *indexRun) destination(store workspace.Store) string {
	if r.out != "" {
		return r.workspace.Abs(r.out)
	}
	return filepath.Join(store.Place.IndexFolder(), indexFile)
}

func (r *indexRun) save(store workspace.Store, table index.Table) (render.Indexed, error) {
	out, err := r.outputAt(r.destination(store), store.Place.Root)
	if err != nil {
		return render.Indexed{}, err
	}
	result := render.Indexed{Path: out.name, Status: render.Unchanged, Entries: len(table.Entries), Budget: table.Budget}
	text := render.JSON(table)
	if out.old == text {
		result.Difference = index.Compare(index.Table{}, index.Table{})
		return result, nil
	}
	old, err := out.oldTable()
	if err != nil {
		return result, err
	}
	result.Difference = index.Compare(old, table)
	if !r.check {
		result.Status = render.Written
		err = out.write(text)
	} else if result.Stale {
		result.Status = render.Stale
		if out.old == "" {
			result.Status = render.Absent
		}
	}
	return result, err
}

func (r *indexRun) report(results []render.Indexed) string {
	if r.format == formatJSON {
		return render.IndexesJSON(results)
	}
	return r.terminal().Indexes(results, r.commandLine())
}
