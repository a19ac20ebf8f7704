package render

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/parse"
)

// barWidth is the number of columns that a full bar fills.
const barWidth = 24

// A chart is a title above some horizontal bars.
type chart struct {
	title string
	bars  []bar
}

// A bar is one row of a chart.
type bar struct {
	label string
	value int
	// full is the value that would fill the bar.
	full   int
	style  terminal.Style
	remark string
}

// Stats draws each store's token budget as bar charts.
func (t Terminal) Stats(stores []index.Stats) string {
	p := t.page()
	for _, stats := range stores {
		p.gap()
		p.line(p.paint(terminal.Bold, stats.Path))
		p.charts(limitChart(stats), tokenChart(stats), typeChart(stats), largestChart(stats))
	}
	return p.String()
}

// limitChart shows how much of the agent's load limit MEMORY.md uses. It has no bars if there is no limit.
func limitChart(stats index.Stats) chart {
	title := "Load limit"
	if stats.LostLines > 0 {
		lost := english.Count(stats.LostLines, "line")
		title += fmt.Sprintf(": %s never loaded (claude-memories compact makes room)", lost)
	}
	var bars []bar
	if stats.MaxLines > 0 {
		bars = append(bars, limitBar("lines", stats.Lines, stats.MaxLines))
	}
	if stats.MaxChars > 0 {
		bars = append(bars, limitBar("characters", stats.Chars, stats.MaxChars))
	}
	return chart{title: title, bars: bars}
}

func limitBar(label string, used, limit int) bar {
	load := parse.Load{Lines: used, Limit: parse.Limit{Lines: limit, Chars: parse.NoLimit}}
	style := terminal.Green
	if used > limit {
		style = terminal.Red
	} else if load.IsNearLimit() {
		style = terminal.Yellow
	}
	remark := fmt.Sprintf("%d%% of %s", used*100/limit, english.Number(limit))
	return bar{label: label, value: used, full: limit, style: style, remark: remark}
}

// tokenChart divides the store's tokens by when the agent loads them.
func tokenChart(stats index.Stats) chart {
	always := shareBar("always loaded", stats.AlwaysLoaded, stats)
	var alwaysLoaded []string
	if stats.Lines > 0 {
		alwaysLoaded = append(alwaysLoaded, path.Base(stats.Path))
	}
	if stats.AlwaysLoaded.Topics > 0 {
		alwaysLoaded = append(alwaysLoaded, english.Count(stats.AlwaysLoaded.Topics, "core topic"))
	}
	always.remark = cmp.Or(english.List(alwaysLoaded, "and"), "nothing")

	onDemand := shareBar("on demand", stats.OnDemand, stats)
	if stats.AverageTaskTokens > 0 {
		onDemand.remark += ", about " + english.Number(stats.AverageTaskTokens) + " each"
	}

	bars := []bar{always, onDemand}
	if stats.Orphans.Topics > 0 {
		orphans := shareBar("not reachable", stats.Orphans, stats)
		orphans.style = terminal.Yellow
		orphans.remark = english.Count(stats.Orphans.Topics, "orphan")
		bars = append(bars, orphans)
	}
	return chart{title: "Tokens", bars: bars}
}

func typeChart(stats index.Stats) chart {
	var bars []bar
	for _, ofType := range stats.ByType {
		bars = append(bars, shareBar(cmp.Or(ofType.Type, "(none)"), ofType.Share, stats))
	}
	return chart{title: "Tokens by type", bars: bars}
}

// shareBar shows a share of the tokens in proportion to the whole store.
func shareBar(label string, share index.Share, stats index.Stats) bar {
	return bar{
		label:  label,
		value:  share.Tokens,
		full:   stats.AlwaysLoaded.Tokens + stats.OnDemand.Tokens + stats.Orphans.Tokens,
		style:  terminal.Cyan,
		remark: english.Count(share.Topics, "topic"),
	}
}

func largestChart(stats index.Stats) chart {
	const maxBars = 5
	var bars []bar
	for _, topic := range stats.Largest[:min(len(stats.Largest), maxBars)] {
		bars = append(bars, bar{
			value:  topic.Tokens,
			full:   stats.Largest[0].Tokens,
			style:  terminal.Cyan,
			remark: topic.Path,
		})
	}
	return chart{title: "Largest topics", bars: bars}
}

// charts draws the charts that have bars, with all bars starting in the same column.
func (p *page) charts(charts ...chart) {
	labelWidth := 0
	for _, c := range charts {
		labelWidth = max(labelWidth, widest(c.bars, func(b bar) string { return b.label }))
	}
	for _, c := range charts {
		if len(c.bars) == 0 {
			continue
		}
		p.line()
		p.line(plain(c.title))
		for _, b := range c.bars {
			p.line(
				plain("  "+terminal.Pad(b.label, labelWidth)+"  "),
				p.gauge(b, barWidth),
				plain(fmt.Sprintf(" %7s  %s", english.Number(b.value), b.remark)),
			)
		}
	}
}

// gauge draws the filled and the empty part of a bar in the given number of columns.
func (p *page) gauge(b bar, columns int) styled {
	filled := 0
	if b.full > 0 {
		// Round up, so that any value above zero is visible.
		filled = min(columns, (b.value*columns+b.full-1)/b.full)
	}
	filledPart := p.paint(b.style, strings.Repeat("█", filled))
	emptyPart := p.paint(terminal.Dim, strings.Repeat("░", columns-filled))
	return styled{text: filledPart.text + emptyPart.text}
}
