package render

import (
	"fmt"
	"slices"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/route"
)

// Plan shows the topics to load, and why.
func (t Terminal) Plan(plan route.Plan) string {
	p := t.page()
	matches := slices.Concat(plan.Preload, plan.OnDemand)
	for _, match := range matches {
		p.line(p.paint(terminal.Bold, match.Entry.Path), plain(" — "+match.Entry.Summary))
		p.line(p.paint(terminal.Dim, fmt.Sprintf("  %.2f, %s; %s", match.Score, english.Count(match.Entry.Tokens, "token"), match.Reason)))
	}
	p.gap()
	for _, match := range plan.OverBudget {
		p.line(plain(fmt.Sprintf("%s matches, but its %s do not fit the budget.", match.Entry.Path, english.Count(match.Entry.Tokens, "token"))))
	}
	if len(matches)+len(plan.OverBudget) == 0 {
		p.line(plain("No topic serves this task."))
	} else {
		p.line(plain(fmt.Sprintf("%s of %s, %s.", english.Number(len(matches)), english.Count(len(matches)+len(plan.Manual), "topic"),
			english.Count(plan.PreloadTokens+plan.OnDemandTokens, "token"))))
	}
	return p.String()
}

// Score shows the misses among the prompts in file, and then the figures.
func (t Terminal) Score(file string, score route.Score) string {
	const longestPrompt = 100
	p := t.page()
	orNothing := func(paths []string) string {
		if len(paths) == 0 {
			return "nothing"
		}
		return english.List(paths, "and")
	}
	for _, miss := range score.Misses {
		p.line(p.paint(terminal.Bold, fmt.Sprintf("%s:%d:", file, miss.Line)), plain(" "+textfile.Shorten(textfile.OneLine(miss.Prompt), longestPrompt)))
		p.line(plain("  wanted " + orNothing(miss.Want) + ", got " + orNothing(miss.Got)))
	}
	p.gap()
	figure := func(name string, value *float64, meaning string) {
		shown := "   –"
		if value != nil {
			shown = fmt.Sprintf("%.2f", *value)
		}
		p.line(plain(fmt.Sprintf("%-10s %s  ", name, shown)), p.paint(terminal.Dim, meaning))
	}
	figure("first", score.First, "a wanted topic comes first, of "+english.Count(score.Needful, "needful prompt"))
	figure("found", score.Found, "one is among the first five")
	figure("quiet", score.Quiet, "nothing is picked, of "+english.Count(score.Idle, "idle prompt"))
	figure("precision", score.Precision, "a result is wanted or reasonable")
	figure("picks", score.Picks, "results a needful prompt")
	return p.String()
}
