package htmlpage

import (
	"fmt"

	"github.com/claude-memories/claude-memories/parse"
)

// A meter shows how much of one limit the index file uses.
type meter struct {
	Unit        string
	Used, Limit int
}

// Meters returns one meter for each limit that the agent has.
func (s storeView) Meters() []meter {
	var meters []meter
	if s.Load.Limit.Lines != parse.NoLimit {
		meters = append(meters, meter{Unit: "lines", Used: s.Load.Lines, Limit: s.Load.Limit.Lines})
	}
	if s.Load.Limit.Chars != parse.NoLimit {
		meters = append(meters, meter{Unit: "characters", Used: s.Load.Chars, Limit: s.Load.Limit.Chars})
	}
	return meters
}

// Bar draws the meter.
func (m meter) Bar() []segment {
	load := parse.Load{Lines: m.Used, Limit: parse.Limit{Lines: m.Limit, Chars: parse.NoLimit}}
	return loadBar(load)
}

// LimitBar draws the use of the limit to which the index file is nearest.
func (s storeView) LimitBar() []segment {
	return loadBar(s.Load)
}

// LimitLevel says how worrying the size of the index file is.
func (s storeView) LimitLevel() level {
	return loadLevel(s.Load)
}

func loadBar(load parse.Load) []segment {
	return []segment{{Class: string(loadLevel(load)), Start: "0", Width: percent(min(100, load.Percent()))}}
}

func loadLevel(load parse.Load) level {
	switch {
	case load.Percent() > 100:
		return levelError
	case load.IsNearLimit():
		return levelWarning
	default:
		return levelFine
	}
}

// A segment is one coloured part of a bar. Bars are SVG, because the page's policy forbids style attributes.
type segment struct {
	Class        string
	Start, Width string
	// Label and Value are for the legend.
	Label string
	Value int
}

// TotalTokens returns the size of the whole store.
func (s storeView) TotalTokens() int {
	return s.AlwaysLoaded.Tokens + s.OnDemand.Tokens + s.Orphans.Tokens
}

// TokenBar divides the store's tokens by when the agent loads them.
func (s storeView) TokenBar() []segment {
	return stacked(
		segment{Class: "strong", Label: "always loaded", Value: s.AlwaysLoaded.Tokens},
		segment{Class: "soft", Label: "on demand", Value: s.OnDemand.Tokens},
		segment{Class: "warning", Label: "not reachable", Value: s.Orphans.Tokens},
	)
}

// UsedTopics returns the number of topics that are in use.
func (s storeView) UsedTopics() int {
	return s.Topics() - len(s.NeverUsed())
}

// UseBar divides the store's topics into those that were used and those that were not.
func (s storeView) UseBar() []segment {
	return stacked(
		segment{Class: "strong", Label: "used", Value: s.UsedTopics()},
		segment{Class: "empty", Label: "never used", Value: s.Topics() - s.UsedTopics()},
	)
}

// stacked lays the segments that have a value end to end, so that together they fill the bar.
func stacked(segments ...segment) []segment {
	total := 0
	for _, part := range segments {
		total += part.Value
	}
	var placed []segment
	before := 0
	for _, part := range segments {
		if part.Value == 0 {
			continue
		}
		part.Start = percent(100 * float64(before) / float64(total))
		part.Width = percent(100 * float64(part.Value) / float64(total))
		placed = append(placed, part)
		before += part.Value
	}
	return placed
}

func percent(value float64) string {
	return fmt.Sprintf("%.1f%%", value)
}
