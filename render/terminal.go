package render

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/terminal"
)

// Terminal renders text for a person. Its wording and layout may change between releases.
type Terminal struct {
	// Color adds ANSI escape codes for colour and emphasis.
	Color bool
}

// A page collects lines of output. It takes only styled text, so that
// no control character from a user's file can reach the terminal.
type page struct {
	Terminal
	strings.Builder
}

func (t Terminal) page() *page { return &page{Terminal: t} }

func (p *page) paint(style terminal.Style, text string) styled {
	text = terminal.Line(text)
	if p.Color && text != "" {
		text = style.Paint(text)
	}
	return styled{text: text}
}

// styled is text that is ready for the terminal.
type styled struct{ text string }

func plain(text string) styled { return styled{text: terminal.Line(text)} }

func (p *page) line(parts ...styled) {
	var line strings.Builder
	for _, part := range parts {
		line.WriteString(part.text)
	}
	p.WriteString(strings.TrimRight(line.String(), " ") + "\n")
}

// gap adds an empty line, unless the page is still empty.
func (p *page) gap() {
	if p.Len() > 0 {
		p.line()
	}
}

// widest returns the width of a column of labels. It ignores a very long label, which would push the rest aside.
func widest[Row any](rows []Row, label func(Row) string) int {
	const maxWidth = 48
	columns := 0
	for _, row := range rows {
		if width := terminal.Width(label(row)); width <= maxWidth {
			columns = max(columns, width)
		}
	}
	return columns
}
