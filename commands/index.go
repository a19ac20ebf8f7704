package commands

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/locate"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/validate"
)

const indexFile = "index.json"

type indexing struct {
	*session
	options          index.Options
	out, root, usage string
	check, strict    bool
	format           format
}

func (s *session) indexCommand() *cli.Command {
	run := &indexing{session: s}
	return &cli.Command{
		Name:      "index",
		Usage:     "write index.json, the store's ai-loadout dispatch table",
		ArgsUsage: "[PATH...]",
		Description: described("It goes into the memory folder beside MEMORY.md if there is one, else beside MEMORY.md.",
			"claude-memories index memory", "claude-memories index --check", "claude-memories index --out .claude/loadout/index.json --root ."),
		Flags: append([]cli.Flag{
			pathFlag("out", "write to `FILE`, or - for standard output", &run.out),
			pathFlag("root", "make paths relative to `DIR` (default: the folder of MEMORY.md)", &run.root),
			switchFlag("lazy", "set lazyLoad in the table", &run.options.Lazy),
			switchFlag("orphans", "give orphans entries too", &run.options.Orphans),
			switchFlag("check", "write nothing, and exit 1 if the index is stale", &run.check),
			switchFlag("strict", "exit 1 if a topic is missing or unreadable", &run.strict),
			pathFlag("usage", "fill the observed load from the usage log `FILE`", &run.usage),
		}, formatFlags(&run.format)...),
		Action: func(*cli.Context) error { return run.run() },
	}
}

func (r *indexing) run() error {
	if err := r.readOptions(); err != nil {
		return err
	}
	stores, err := r.openAll(r.operands)
	if err != nil {
		return err
	}
	if r.out != "" && len(stores) > 1 {
		return hinted(fmt.Errorf("--out takes one store, and %d were found", len(stores)), "name one, such as %s", r.shown(stores[0].place.Memory))
	}
	var results []render.Indexed
	failed := false
	for _, st := range stores {
		failed = r.warnOfGaps(st) && r.strict || failed
		options := r.options
		if r.root != "" {
			options.PathOf = st.from(locate.Real(r.absolute(r.root))).PathOf
		}
		table := index.Build(st.Store, options)
		if r.out == standardStream {
			return r.conclude(render.JSON(table), failed)
		}
		result, err := r.save(st, table)
		if err != nil {
			return err
		}
		results, failed = append(results, result), failed || r.check && result.Stale
	}
	return r.conclude(r.report(results), failed)
}

func (r *indexing) readOptions() error {
	if r.check && r.out == standardStream {
		return hinted(errors.New("--check needs a file to compare with"), "name one with --out, or leave --out out")
	}
	if strings.HasSuffix(filepath.ToSlash(r.out), "/") {
		return hinted(fmt.Errorf("--out %s names a folder", r.out), "name a file, such as %s", r.out+indexFile)
	}
	if r.root != "" && !locate.IsFolder(r.absolute(r.root)) {
		return fmt.Errorf("--root %s is not a folder", r.root)
	}
	if epoch := os.Getenv("SOURCE_DATE_EPOCH"); epoch != "" {
		const lastSecondOfYear9999 = 253402300799
		seconds, err := strconv.ParseInt(strings.TrimSpace(epoch), 10, 64)
		if err != nil || seconds < 0 || seconds > lastSecondOfYear9999 {
			return hinted(fmt.Errorf("SOURCE_DATE_EPOCH cannot be %q", epoch), "set it to seconds since 1970, or unset it")
		}
		r.options.Generated = time.Unix(seconds, 0)
	}
	if r.usage == "" {
		return nil
	}
	var err error
	r.options.Usage, err = readInput(r.session, r.usage, func(data []byte) ([]index.Use, error) {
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
func (r *indexing) warnOfGaps(st store) bool {
	var others []validate.Code
	for _, rule := range validate.Rules() {
		if !slices.Contains([]validate.Code{"MISSING_TOPIC_FILE", "UNREADABLE_FILE"}, rule.Code) {
			others = append(others, rule.Code)
		}
	}
	gaps := validate.Check(st.Store, validate.Options{Disable: others})
	for _, gap := range gaps {
		r.say("%s:%d:%d: warning: %s; it gets no entry [%s]", st.from(r.dir).PathOf(gap.Path), gap.Start.Line, gap.Start.Column, gap.Message, gap.Code)
	}
	return len(gaps) > 0
}

func (r *indexing) destination(st store) string {
	if r.out != "" {
		return r.absolute(r.out)
	}
	folder := filepath.Dir(st.place.Memory)
	beside := filepath.Join(folder, claudecode.MemoryFolder)
	if own := locate.In(beside).Places; locate.IsFolder(beside) && (len(own) == 0 || locate.Real(own[0].Memory) == locate.Real(st.place.Memory)) {
		folder = beside
	}
	return filepath.Join(folder, indexFile)
}

func (r *indexing) save(st store, table index.Table) (render.Indexed, error) {
	out, err := r.outputAt(r.destination(st), st.place.Root)
	if err != nil {
		return render.Indexed{}, err
	}
	result := render.Indexed{Path: out.name, Status: render.Unchanged, Entries: len(table.Entries), Budget: table.Budget}
	text := render.JSON(table)
	if out.old == text {
		result.Difference = index.Compare(index.Table{}, index.Table{})
		return result, nil
	}
	old, err := out.table()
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

func (r *indexing) report(results []render.Indexed) string {
	if r.format == formatJSON {
		return render.JSON(struct {
			Indexes []render.Indexed `json:"indexes"`
		}{results})
	}
	r.flags = slices.DeleteFunc(r.flags, func(flag typedFlag) bool { return flag.name == "check" })
	return r.terminal().Indexes(results, r.commandLine())
}
