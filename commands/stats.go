package commands

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/htmlpage"
	"github.com/claude-memories/claude-memories/internal/overview"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/validate"
)

const formatHTML format = "html"

// A statsRun is the stats command with its flags.
type statsRun struct {
	*invocation
	history bool
	format  format
}

func (inv *invocation) statsCommand() *cli.Command {
	r := &statsRun{invocation: inv}
	return &cli.Command{
		Name:      "stats",
		Usage:     "show a store's token budget and use, or all of your stores",
		ArgsUsage: "[PATH...]",
		Description: described(
			"It shows the use of the load limit, what is always loaded and what on demand, and the largest topics.\n"+
				"With --format html it prints one page on which you can search and read the topics.",
			"claude-memories stats memory",
			"claude-memories stats --history",
			"claude-memories stats --all --format html > memory.html",
		),
		Flags: slices.Concat(
			[]cli.Flag{switchFlag("history", "count each topic's use in Claude Code's transcripts", &r.history)},
			formatFlags(&r.format, formatHTML),
		),
		Action: func(*cli.Context) error { return r.run() },
	}
}

func (r *statsRun) run() error {
	// The counts of findings must equal those of validate, which also looks for secrets outside the topics.
	r.readOptions.FindAllSecrets = true
	stores, err := r.openAll(r.operands)
	if err != nil {
		return err
	}
	overviews := r.summarise(stores)
	switch r.format {
	case formatJSON:
		return r.print(render.JSON(overview.Report{Stores: overviews}))
	case formatHTML:
		return r.printPage(overviews)
	default:
		return r.print(r.text(overviews))
	}
}

func (r *statsRun) summarise(stores []workspace.Store) []overview.Store {
	viewpoint := overview.Viewpoint{
		Workspace:   r.workspace,
		IsGlobal:    r.all,
		IsForPeople: r.format != formatJSON,
		// The JSON of named stores has no times, so that a script that compares two checkouts sees only their content.
		ShowsTimes: r.all || r.format == formatHTML,
	}
	checks := validate.Options{Disable: adviceRules()}
	overviews := make([]overview.Store, len(stores))
	for i, source := range viewpoint.Sources(stores) {
		overviews[i] = overview.Summarise(source, validate.Check(source.Parsed, checks))
	}
	if r.history {
		for i, usage := range r.readHistory(stores) {
			overviews[i].SetUsage(usage)
		}
	}
	if r.all {
		overview.SortWorstFirst(overviews)
	}
	return overviews
}

// adviceRules returns the rules that report only notes. An overview shows none of those, and they are the slowest.
func adviceRules() []validate.Code {
	var codes []validate.Code
	for _, rule := range validate.Rules() {
		if rule.Severity == validate.Note {
			codes = append(codes, rule.Code)
		}
	}
	return codes
}

func (r *statsRun) text(overviews []overview.Store) string {
	screen := r.terminal()
	text := overview.Text{Color: screen.Color}
	if r.all {
		return text.List(overviews)
	}
	sections := make([]string, len(overviews))
	for i, store := range overviews {
		sections[i] = screen.Stats([]index.Stats{text.Budget(store)}) + text.Details(store)
	}
	return strings.Join(sections, "\n")
}

func (r *statsRun) printPage(overviews []overview.Store) error {
	page, err := htmlpage.Render(overviews)
	if err != nil {
		return err
	}
	err = r.print(page)
	if err == nil && isTerminal(r.stdout) {
		r.say("To see the page, save it and open the file in a browser: %s > memory.html", r.commandLine())
	}
	return err
}
