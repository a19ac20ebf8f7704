package render

import (
	"fmt"
	"slices"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/route"
)

// Plan shows the topics to load, and why.
func (t Terminal) Plan(plan route.Plan) string {
	p := t.page()
	matches := slices.Concat(plan.Preload, plan.OnDemand)
	for _, match := range matches {
		p.match(match)
	}
	p.gap()
	for _, match := range plan.OverBudget {
		size := english.Count(match.Entry.Tokens, "token")
		p.line(plain(fmt.Sprintf("%s matches, but its %s do not fit the budget.", match.Entry.Path, size)))
	}
	if len(matches)+len(plan.OverBudget) == 0 {
		p.line(plain("No topic serves this task."))
	} else {
		topics := english.Count(len(matches)+len(plan.Manual), "topic")
		tokens := english.Count(plan.PreloadTokens+plan.OnDemandTokens, "token")
		p.line(plain(fmt.Sprintf("%s of %s, %s.", english.Number(len(matches)), topics, tokens)))
	}
	if len(plan.Closest) > 0 {
		p.gap()
		p.line(plain("These came closest, but may match only by chance:"))
	}
	for _, match := range plan.Closest {
		p.match(match)
	}
	return p.String()
}

func (p *page) match(match route.Match) {
	p.line(p.paint(terminal.Bold, match.Entry.Path), plain(" — "+match.Entry.Summary))
	size := english.Count(match.Entry.Tokens, "token")
	p.line(p.paint(terminal.Dim, fmt.Sprintf("  %.2f, %s; %s", match.Score, size, match.Reason)))
}
