package commands

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/locate"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/route"
)

// memoryLayerName is what a plan calls the store.
const memoryLayerName = "memory"

type planning struct {
	*session
	options       route.Options
	memory, table string
	layers        bool
	format        format
}

func (s *session) planCommand() *cli.Command {
	run := &planning{session: s}
	return &cli.Command{
		Name:      "plan",
		Usage:     "pick the topics that a task needs, and say why",
		ArgsUsage: "TASK...",
		Description: described("It reads the store as it is now, orphans included. A TASK of - is read from standard input.",
			`claude-memories plan "why does the payment webhook retry?"`),
		Flags: append([]cli.Flag{
			memoryFlag(&run.memory),
			pathFlag("index", "plan from the table in `FILE`, and not from a store", &run.table),
			switchFlag("layers", "merge the kernel's global, org, project and session layers over it", &run.layers),
			countFlag("limit", "pick at most `N` topics beside the core ones", "5 when ranked", 1, func(n int) { run.options.Limit = n }),
			budgetFlag("pick only what fits `N` tokens, core topics included", &run.options.Budget),
			matchFlag(&run.options.Matcher),
		}, formatFlags(&run.format)...),
		Action: func(*cli.Context) error { return run.run() },
	}
}

func matchFlag(matcher *route.Matcher) cli.Flag {
	*matcher = route.Ranked
	return choiceFlag("match", "match by `METHOD`", matcher, route.Ranked, route.Keywords)
}

// memoryLayer returns a store as a layer. The kernel's matcher gets the table that `index` would write.
func memoryLayer(st store, matcher route.Matcher, options index.Options) route.Layer {
	if options.Orphans = matcher != route.Keywords; matcher == route.Keywords {
		options.Depth = index.WholeTopic
	}
	return route.Layer{Name: memoryLayerName, Table: index.Build(st.Store, options), Store: st.Store}
}

func (r *planning) run() error {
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

func (r *planning) task() (string, error) {
	switch {
	case len(r.operands) == 0:
		return "", hinted(errors.New("plan needs a task"), `try %s plan "fix the deploy script"`, programName)
	case len(r.operands) == 1 && r.operands[0] == standardStream:
		return readInput(r.session, standardStream, func(data []byte) (string, error) { return textfile.Decode(string(data)) })
	}
	return strings.Join(r.operands, " "), nil
}

func (r *planning) baseLayer() ([]route.Layer, error) {
	if r.table != "" {
		if r.memory != "" {
			return nil, hinted(errors.New("--index and --memory both say what to plan from"), "give one of them")
		}
		table, err := readInput(r.session, r.table, index.ReadTable)
		return []route.Layer{{Name: memoryLayerName, Table: table}}, err
	}
	st, err := r.openOne(r.memory)
	if errors.Is(err, errNoStore) && r.layers && r.memory == "" {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	options := index.Options{Depth: index.NameAndDescription} // ranking does not use them
	if r.format == formatText {
		options = index.Options{PathOf: st.from(r.dir).PathOf, Depth: index.DeclaredOnly}
	}
	return []route.Layer{memoryLayer(st, r.options.Matcher, options)}, nil
}

// kernelLayers reads the places where the kernel looks. Like the kernel, it goes on without a layer that is broken.
func (r *planning) kernelLayers() []route.Layer {
	global := filepath.Join(r.user().Home, ".ai-loadout", "index.json")
	if !filepath.IsAbs(global) || !locate.Exists(global) {
		global = ""
	}
	project, err := locate.Nearest(r.dir, filepath.Join(".claude", "loadout", "index.json"))
	if err != nil {
		r.say("warning: the project layer is left out: %v", err)
	}
	var layers []route.Layer
	for _, place := range [...]struct{ name, path string }{
		{"global", global}, {"org", os.Getenv("AI_LOADOUT_ORG")}, {"project", project}, {"session", os.Getenv("AI_LOADOUT_SESSION")},
	} {
		if place.path == "" {
			continue
		}
		if table, err := readInput(r.session, place.path, index.ReadTable); err != nil {
			r.say("warning: the %s layer is left out: %v", place.name, err)
		} else {
			layers = append(layers, route.Layer{Name: place.name, Table: table})
		}
	}
	return layers
}
