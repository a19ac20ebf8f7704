package commands

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/route"
)

// memoryLayerName is what a plan calls the table that --index names.
const memoryLayerName = "memory"

// A planRun is the plan command with its flags.
type planRun struct {
	*invocation
	options       route.Options
	memory, table string
	layers        bool
	format        format
}

func (inv *invocation) planCommand() *cli.Command {
	r := &planRun{invocation: inv}
	return &cli.Command{
		Name:      "plan",
		Usage:     "pick the topics that a task needs, and say why",
		ArgsUsage: "TASK...",
		Description: described("It reads the store as it is now, orphans included. A TASK of - is read from standard input.",
			`claude-memories plan "why does the payment webhook retry?"`),
		Flags: append([]cli.Flag{
			memoryFlag(&r.memory),
			pathFlag("index", "plan from the table in `FILE`, and not from a store", &r.table),
			switchFlag("layers", "merge the kernel's global, org, project and session layers over it", &r.layers),
			countFlag("limit", "pick at most `N` topics beside the core ones", "5 when ranked", 1, func(n int) { r.options.Limit = n }),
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

func (r *planRun) run() error {
	task, err := r.task()
	if err != nil {
		return err
	}
	layers, err := r.baseLayer()
	if err != nil {
		return err
	}
	if r.layers {
		layers = append(layers, r.kernelLayers()...)
	}
	if len(layers) == 0 {
		r.say("There is no store and no layer to plan from.")
	}
	plan := route.New(layers...).Plan(task, r.options)
	if r.format == formatJSON {
		return r.print(render.JSON(plan))
	}
	return r.print(r.terminal().Plan(plan))
}

func (r *planRun) task() (string, error) {
	switch {
	case len(r.operands) == 0:
		return "", hint.Add(errors.New("plan needs a task"), `try %s plan "fix the deploy script"`, programName)
	case len(r.operands) == 1 && r.operands[0] == standardStream:
		return readInput(r.invocation, standardStream, decodeText)
	}
	return strings.Join(r.operands, " "), nil
}

func (r *planRun) baseLayer() ([]route.Layer, error) {
	if r.table != "" {
		if r.memory != "" {
			return nil, hint.Add(errors.New("--index and --memory both say what to plan from"), "give one of them")
		}
		table, err := readInput(r.invocation, r.table, index.ReadTable)
		return []route.Layer{{Name: memoryLayerName, Table: table}}, err
	}
	store, err := r.openOne(r.memory)
	if errors.Is(err, workspace.ErrNoStore) && r.layers && r.memory == "" {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	options := index.Options{Depth: index.NameAndDescription} // ranking does not use them
	if r.format == formatText {
		options = index.Options{PathOf: store.PathsFrom(r.workspace.Dir), Depth: index.DeclaredOnly}
	}
	return []route.Layer{route.StoreLayer(store.Store, r.options.Matcher, options)}, nil
}

// kernelLayers reads the places where the kernel looks. Like the kernel, it goes on without a layer that is broken.
func (r *planRun) kernelLayers() []route.Layer {
	global := filepath.Join(r.workspace.Env.Home, ".ai-loadout", "index.json")
	if !filepath.IsAbs(global) || !diskpath.Exists(global) {
		global = ""
	}
	project, err := r.workspace.Nearest(filepath.Join(".claude", "loadout", "index.json"))
	if err != nil {
		r.say("warning: the project layer is left out: %v", err)
	}
	var layers []route.Layer
	for _, place := range [...]struct{ name, path string }{
		{"global", global}, {"org", r.getenv("AI_LOADOUT_ORG")}, {"project", project}, {"session", r.getenv("AI_LOADOUT_SESSION")},
	} {
		if place.path == "" {
			continue
		}
		if table, err := readInput(r.invocation, place.path, index.ReadTable); err != nil {
			r.say("warning: the %s layer is left out: %v", place.name, err)
		} else {
			layers = append(layers, route.Layer{Name: place.name, Table: table})
		}
	}
	return layers
}
