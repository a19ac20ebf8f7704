package commands

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/route"
)

// An evalRun is the eval command with its flags.
type evalRun struct {
	*invocation
	memory             string
	matcher            route.Matcher
	minFound, minQuiet float64
	format             format
}

func (inv *invocation) evalCommand() *cli.Command {
	r := &evalRun{invocation: inv}
	return &cli.Command{
		Name:      "eval",
		Usage:     "score plan on your own prompts, and list the misses",
		ArgsUsage: "PROMPTS.jsonl",
		Description: described(
			`Each line is {"prompt": "...", "want": ["topic.md"], "also": []}, with paths as in MEMORY.md.`,
			"claude-memories eval prompts.jsonl --min-found 0.8 --min-quiet 0.8"),
		Flags: append([]cli.Flag{
			memoryFlag(&r.memory),
			shareFlag("min-found", "exit 1 unless the share `X` of needful prompts get a wanted topic", &r.minFound),
			shareFlag("min-quiet", "exit 1 unless the share `X` of idle prompts get nothing", &r.minQuiet),
			matchFlag(&r.matcher),
		}, formatFlags(&r.format)...),
		Action: func(*cli.Context) error { return r.run() },
	}
}

// shareFlag takes a number from 0 to 1.
func shareFlag(name, usage string, share *float64) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: usage, Action: func(_ *cli.Context, typed string) error {
		value, err := strconv.ParseFloat(strings.TrimSpace(typed), 64)
		isShare := err == nil && value >= 0 && value <= 1
		if !isShare {
			return hint.Add(fmt.Errorf("--%s cannot be %q", name, typed), "give a share from 0 to 1, such as 0.8")
		}
		*share = value
		return nil
	}}
}

func (r *evalRun) run() error {
	name, err := r.oneOperand("file of prompts")
	if err != nil {
		return err
	}
	if name == "" {
		return hint.Add(errors.New("eval needs a file of prompts"), "see %s eval --help", programName)
	}
	cases, err := readInput(r.invocation, name, route.ReadCases)
	if err != nil {
		return err
	}
	store, err := r.openOne(r.memory)
	if err != nil {
		return err
	}
	layer := route.StoreLayer(store.Store, r.matcher, index.Options{Depth: index.DeclaredOnly})
	score := route.New(layer).Evaluate(cases, route.Options{Matcher: r.matcher})
	for _, path := range score.UnknownPaths {
		r.say("warning: %s names %s, which is not a topic of the store", inputName(name), path)
	}
	result := r.terminal().Score(inputName(name), score)
	if r.format == formatJSON {
		result = render.JSON(score)
	}
	findsEnough := r.meetsFloor("found", score.Found, r.minFound)
	isQuietEnough := r.meetsFloor("quiet", score.Quiet, r.minQuiet)
	return r.conclude(result, !findsEnough || !isQuietEnough)
}

// meetsFloor checks one figure, and says so if it falls short. A figure
// is nil if no prompt counts towards it, and then it meets no floor.
func (r *evalRun) meetsFloor(name string, figure *float64, floor float64) bool {
	switch {
	case floor == 0:
		return true
	case figure == nil:
		r.say("No prompt measures %s, so --min-%[1]s is not met.", name)
		return false
	case *figure < floor:
		r.say("%s is %.3f, under the floor of %v.", name, *figure, floor)
		return false
	default:
		return true
	}
}
