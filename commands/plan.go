package commands

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/route"
)

// A planRun is the plan command with its flags.
type planRun struct {
	*invocation
	options                   route.Options
	memory, table, transcript string
	files, commands           []string
	layers                    bool
	format                    format
}

func (inv *invocation) planCommand() *cli.Command {
	r := &planRun{invocation: inv}
	setLimit := func(n int) { r.options.Limit = n }
	return &cli.Command{
		Name:      "plan",
		Usage:     "pick the topics that a task, a file or a command needs, and say why",
		ArgsUsage: "[TASK...]",
		Description: described(
			"It reads the stores as they are now, orphans included. A TASK of - is read from standard input.",
			`claude-memories plan "why does the payment webhook retry?"`,
			`claude-memories plan --file src/billing/tax.go --command "git push"`),
		Flags: append([]cli.Flag{
			listFlag("file", "pick the topics that govern a change to `PATH`; can be repeated", &r.files),
			listFlag("command", "pick the topics that govern the shell command `TEXT`; can be repeated", &r.commands),
			pathFlag("transcript", "replay the hook on the Claude Code transcript `FILE`", &r.transcript),
			memoryFlag(&r.memory),
			pathFlag("index", "plan from the table in `FILE`, and not from a store", &r.table),
			switchFlag("layers", "merge the kernel's global, org, project and session layers over it", &r.layers),
			countFlag("limit", "pick at most `N` topics beside the core ones", "5 for a ranked task", 1, setLimit),
			budgetFlag("pick only what fits `N` tokens, core topics included", &r.options.Budget),
			matchFlag(&r.options.Matcher),
		}, formatFlags(&r.format)...),
		Action: func(*cli.Context) error { return r.run() },
	}
}

func matchFlag(matcher *route.Matcher) cli.Flag {
	*matcher = route.Ranked
	return choiceFlag("match", "match by `METHOD`", matcher, route.Ranked, route.Keywords)
}

// listFlag can be repeated. Like pathFlag, it refuses an empty value.
func listFlag(name, usage string, values *[]string) cli.Flag {
	return &cli.StringSliceFlag{Name: name, Usage: usage, Action: func(_ *cli.Context, typed []string) error {
		for _, value := range typed {
			if strings.TrimSpace(value) == "" {
				return hint.Add(fmt.Errorf("--%s is empty", name), "give it a value, or leave the flag out")
			}
			*values = append(*values, value)
		}
		return nil
	}}
}

func (r *planRun) run() error {
	if r.transcript != "" {
		return r.replayTranscript()
	}
	work, err := r.work()
	if err != nil {
		return err
	}
	layers, err := r.baseLayers()
	if err != nil {
		return err
	}
	if r.layers {
		layers = append(layers, r.kernelLayers()...)
	}
	if len(layers) == 0 {
		r.say("There is no store and no layer to plan from.")
	}
	plan := route.New(layers...).PlanWork(work, r.options)
	if r.format == formatJSON {
		return r.print(render.JSON(plan))
	}
	return r.print(r.terminal().Plan(plan))
}

func (r *planRun) hasCalls() bool { return len(r.files)+len(r.commands) > 0 }

// work returns what the user has described. A plan quotes parts of it, so its secrets are masked.
func (r *planRun) work() (route.Work, error) {
	if r.hasCalls() && r.table != "" {
		err := errors.New("--file and --command need the notes themselves, and --index has only their entries")
		return route.Work{}, hint.Add(err, "name a store with --memory")
	}
	task, err := r.task()
	if err != nil {
		return route.Work{}, err
	}
	work := route.Work{Task: secret.Hide(task)}
	for _, command := range r.commands {
		work.Commands = append(work.Commands, secret.Hide(command))
	}
	for _, typed := range r.files {
		file, err := r.projectPath(typed)
		if err != nil {
			return route.Work{}, err
		}
		work.Files = append(work.Files, file)
	}
	return work, nil
}

func (r *planRun) task() (string, error) {
	switch {
	case len(r.operands) == 0 && !r.hasCalls():
		err := errors.New("plan needs a task, a --file, a --command or a --transcript")
		return "", hint.Add(err, `try %s plan "fix the deploy script"`, programName)
	case len(r.operands) == 1 && r.operands[0] == standardStream:
		return readInput(r.invocation, standardStream, decodeText)
	default:
		return strings.Join(r.operands, " "), nil
	}
}

// projectPath returns a typed file's path from the project's root. The file need not exist: a change may delete it.
func (r *planRun) projectPath(typed string) (string, error) {
	root := workspace.ProjectOf(r.workspace.Dir)
	file := r.workspace.Abs(typed)
	if !diskpath.Within(root, file) {
		file = diskpath.Real(file)
	}
	if !diskpath.Within(root, file) {
		err := fmt.Errorf("--file %s is outside the project, %s", typed, root)
		return "", hint.Add(err, "run plan in that file's project")
	}
	return diskpath.Rel(root, file), nil
}

// openStores reads the store that --memory names, or else those that the hook would use.
func (r *planRun) openStores() ([]workspace.Store, error) {
	if r.memory == "" {
		return r.openForConversation()
	}
	store, err := r.openOne(r.memory)
	return []workspace.Store{store}, err
}
