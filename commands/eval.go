package commands

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/route"
)

type evaluation struct {
	*session
	memory             string
	matcher            route.Matcher
	minFound, minQuiet float64
	format             format
}

func (s *session) evalCommand() *cli.Command {
	run := &evaluation{session: s}
	return &cli.Command{
		Name:      "eval",
		Usage:     "score plan on your own prompts, and list the misses",
		ArgsUsage: "PROMPTS.jsonl",
		Description: described(`Each line is {"prompt": "...", "want": ["topic.md"], "also": []}, with paths from the folder of MEMORY.md.`,
			"claude-memories eval prompts.jsonl --min-found 0.8 --min-quiet 0.8"),
		Flags: append([]cli.Flag{
			memoryFlag(&run.memory),
			shareFlag("min-found", "exit 1 unless the share `X` of needful prompts get a wanted topic", &run.minFound),
			shareFlag("min-quiet", "exit 1 unless the share `X` of idle prompts get nothing", &run.minQuiet),
			matchFlag(&run.matcher),
		}, formatFlags(&run.format)...),
		Action: func(*cli.Context) error { return run.run() },
	}
}

func shareFlag(name, usage string, share *float64) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: usage, Action: func(_ *cli.Context, typed string) (err error) {
		if *share, err = strconv.ParseFloat(strings.TrimSpace(typed), 64); err == nil && *share >= 0 && *share <= 1 {
			return nil
		}
		return hinted(fmt.Errorf("--%s cannot be %q", name, typed), "give a share from 0 to 1, such as 0.8")
	}}
}

func (r *evaluation) run() error {
	name, err := r.oneOperand("file of prompts")
	if err != nil {
		return err
	}
	if name == "" {
		return hinted(errors.New("eval needs a file of prompts"), "see %s eval --help", programName)
	}
	cases, err := readInput(r.session, name, route.ReadCases)
	if err != nil {
		return err
	}
	st, err := r.openOne(r.memory)
	if err != nil {
		return err
	}
	score := route.New(memoryLayer(st, r.matcher, index.Options{Depth: index.DeclaredOnly})).Evaluate(cases, route.Options{Matcher: r.matcher})
	for _, path := range score.UnknownPaths {
		r.say("warning: %s names %s, which is not a topic of the store", inputName(name), path)
	}
	result := r.terminal().Score(inputName(name), score)
	if r.format == formatJSON {
		result = render.JSON(score)
	}
	missedFound, missedQuiet := r.misses("found", score.Found, r.minFound), r.misses("quiet", score.Quiet, r.minQuiet)
	return r.conclude(result, missedFound || missedQuiet)
}

// misses reports whether a figure is under its floor. One that no prompt measures cannot vouch for it.
func (r *evaluation) misses(name string, figure *float64, floor float64) bool {
	switch {
	case floor == 0 || figure != nil && *figure >= floor:
		return false
	case figure == nil:
		r.say("No prompt measures %s, so --min-%[1]s is not met.", name)
	default:
		r.say("%s is %.3f, under the floor of %v.", name, *figure, floor)
	}
	return true
}
