package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/terminal"
)

const barWidth = 24

// A bar is one row of a chart.
type bar struct {
	label       string
	value, full int
	style       terminal.Style
	remark      string
}

type chart struct {
	title string
	bars  []bar
}

// Stats draws each store's token budget.
func (t Terminal) Stats(stores []index.Stats) string {
	p := t.page()
	for _, stats := range stores {
		p.gap()
		p.line(p.paint(terminal.Bold, stats.Path))
		charts := chartsOf(stats)
		column := 0
		for _, c := range charts {
			column = max(column, widest(c.bars, func(b bar) string { return b.label }))
		}
		for _, c := range charts {
			p.chart(c, column)
		}
	}
	return p.String()
}

func chartsOf(stats index.Stats) []chart {
	const mostLargest = 5
	limit := chart{"Load limit", []bar{limitBar("lines", stats.Lines, stats.MaxLines), limitBar("characters", stats.Chars, stats.MaxChars)}}
	if stats.LostLines > 0 {
		limit.title += fmt.Sprintf(": %s never loaded (claude-memories compact makes room)", english.Count(stats.LostLines, "line"))
	}

	total := stats.AlwaysLoaded.Tokens + stats.OnDemand.Tokens + stats.Orphans.Tokens
	always := "MEMORY.md"
	if stats.AlwaysLoaded.Topics > 0 {
		always += " and " + english.Count(stats.AlwaysLoaded.Topics, "core topic")
	}
	tokens := chart{"Tokens", []bar{
		{"always loaded", stats.AlwaysLoaded.Tokens, total, terminal.Cyan, always},
		{"on demand", stats.OnDemand.Tokens, total, terminal.Cyan, english.Count(stats.OnDemand.Topics, "topic")},
	}}
	if stats.AverageTaskTokens > 0 {
		tokens.bars[1].remark += ", about " + english.Number(stats.AverageTaskTokens) + " each"
	}
	if stats.Orphans.Topics > 0 {
		tokens.bars = append(tokens.bars, bar{"not reachable", stats.Orphans.Tokens, total, terminal.Yellow, english.Count(stats.Orphans.Topics, "orphan")})
	}

	types, largest := chart{title: "Tokens by type"}, chart{title: "Largest topics"}
	for _, share := range stats.ByType {
		types.bars = append(types.bars, bar{cmp.Or(share.Type, "(none)"), share.Tokens, total, terminal.Cyan, english.Count(share.Topics, "topic")})
	}
	for _, topic := range stats.Largest[:min(len(stats.Largest), mostLargest)] {
		largest.bars = append(largest.bars, bar{"", topic.Tokens, stats.Largest[0].Tokens, terminal.Cyan, topic.Path})
	}
	return []chart{limit, tokens, types, largest}
}

func limitBar(label string, used, limit int) bar {
	style := terminal.Green
	if used > limit {
		style = terminal.Red
	} else if used*10 >= limit*9 {
		style = terminal.Yellow
	}
	return bar{label, used, limit, style, fmt.Sprintf("%d%% of %s", used*100/limit, english.Number(limit))}
}

func (p *page) chart(c chart, column int) {
	if len(c.bars) == 0 {
		return
	}
	p.line()
	p.line(plain(c.title))
	for _, b := range c.bars {
		// Rounded up, so that anything at all shows.
		filled := min(barWidth, (b.value*barWidth+b.full-1)/max(1, b.full))
		filled = max(0, filled)
		p.line(plain("  "+terminal.Pad(b.label, column)+"  "),
			p.paint(b.style, strings.Repeat("█", filled)), p.paint(terminal.Dim, strings.Repeat("░", barWidth-filled)),
			plain(fmt.Sprintf(" %7s  %s", english.Number(b.value), b.remark)))
	}
}
