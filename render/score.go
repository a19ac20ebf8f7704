package render

import (
	"fmt"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/route"
)

// Score shows the misses among the prompts in file, and then the figures.
func (t Terminal) Score(file string, score route.Score) string {
	const maxPromptLength = 100
	p := t.page()
	for _, miss := range score.Misses {
		prompt := textfile.Shorten(textfile.OneLine(miss.Prompt), maxPromptLength)
		p.line(p.paint(terminal.Bold, fmt.Sprintf("%s:%d:", file, miss.Line)), plain(" "+prompt))
		p.line(plain("  wanted " + listOrNothing(miss.Want) + ", got " + listOrNothing(miss.Got)))
	}
	p.gap()
	p.figure("first", score.First, "a wanted topic comes first, of "+english.Count(score.Needful, "needful prompt"))
	p.figure("found", score.Found, "one is among the first five")
	p.figure("quiet", score.Quiet, "nothing is picked, of "+english.Count(score.Idle, "idle prompt"))
	p.figure("precision", score.Precision, "a result is wanted or reasonable")
	p.figure("picks", score.Picks, "results a needful prompt")
	return p.String()
}

func listOrNothing(paths []string) string {
	if len(paths) == 0 {
		return "nothing"
	}
	return english.List(paths, "and")
}

// figure shows one figure of a score. Its value is nil if no prompt counts towards it.
func (p *page) figure(name string, value *float64, meaning string) {
	shown := "   –"
	if value != nil {
		shown = fmt.Sprintf("%.2f", *value)
	}
	p.line(plain(fmt.Sprintf("%-10s %s  ", name, shown)), p.paint(terminal.Dim, meaning))
}
