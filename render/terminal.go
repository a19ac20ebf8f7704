package render

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/terminal"
)

// Terminal renders text for a person. Its wording and layout are not stable.
type Terminal struct {
	Color bool
}

// A page collects lines. Only paint adds escape codes, and only after the text is made safe.
type page struct {
	Terminal
	strings.Builder
}

func (t Terminal) page() *page { return &page{Terminal: t} }

func (p *page) paint(style terminal.Style, text string) styled {
	if text = terminal.Line(text); p.Color && text != "" {
		text = style.Paint(text)
	}
	return styled{text}
}

// styled is text that is ready for the terminal.
type styled struct{ text string }

func plain(text string) styled { return styled{terminal.Line(text)} }

func (p *page) line(parts ...styled) {
	var line strings.Builder
	for _, part := range parts {
		line.WriteString(part.text)
	}
	p.WriteString(strings.TrimRight(line.String(), " ") + "\n")
}

// gap sets what follows apart from anything before it.
func (p *page) gap() {
	if p.Len() > 0 {
		p.line()
	}
}

// widest returns the width of a column of labels. One very long label does not push the rest aside.
func widest[Row any](rows []Row, label func(Row) string) int {
	const most = 48
	columns := 0
	for _, row := range rows {
		if width := terminal.Width(label(row)); width <= most {
			columns = max(columns, width)
		}
	}
	return columns
}
