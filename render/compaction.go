package render

import (
	"cmp"
	"fmt"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/parse"
)

// Compacted is the outcome of the compact command for one store.
type Compacted struct {
	Store *parse.Store
	// Name is what to call the store's MEMORY.md, or its folder if it has none.
	Name string
	// Before and After say how much of the limit MEMORY.md uses without the patch and with it.
	Before, After parse.Load
	// NewFiles counts the files into which text moves.
	NewFiles int
	// HasFixes is true if the patch was to carry the fixes of validate too. Mended and Remaining then count
	// the errors and warnings that it ends, and those that it leaves.
	HasFixes          bool
	Mended, Remaining int
	// Patch is the unified diff, and ApplyIn is the folder in which it applies.
	Patch, ApplyIn string
}

// Summary says what the patch does, or why there is none.
func (c Compacted) Summary() string {
	if c.Store.Layout.Generated {
		agent := cmp.Or(c.Store.Layout.Agent, "The agent")
		return fmt.Sprintf("%s generates %s and would overwrite any change, so there is no patch.", agent, c.Name)
	}
	summary := c.movesSummary()
	if !c.HasFixes {
		return summary
	}
	switch {
	case c.Patch == "":
		summary += " No finding has a certain fix."
	case c.Mended == 0:
		summary += " The patch makes every certain fix."
	default:
		summary += fmt.Sprintf(" The patch mends %s.", english.Count(c.Mended, "problem"))
	}
	if c.Remaining > 0 {
		summary += fmt.Sprintf(" That leaves %s for you: see claude-memories validate.",
			english.Count(c.Remaining, "problem"))
	}
	return summary
}

// movesSummary rounds percentages down, so that a file just under a threshold is not shown as on it.
func (c Compacted) movesSummary() string {
	switch {
	case c.NewFiles > 0:
		return fmt.Sprintf("The patch takes %s from %d%% of the load limit to %d%% (%s), and adds %s.",
			c.Name, int(c.Before.Percent()), int(c.After.Percent()),
			english.Count(c.After.Lines, "line"), english.Count(c.NewFiles, "file"))
	case c.Store.NoIndex:
		return fmt.Sprintf("%s has no index file, so there is nothing to move.", c.Name)
	case c.Before.Limit == parse.Limit{Lines: parse.NoLimit, Chars: parse.NoLimit}:
		return fmt.Sprintf("No load limit is known for %s, so there is nothing to move. "+
			"To set one, pass --max-lines or --max-chars.", c.Name)
	case c.After != c.Before:
		return fmt.Sprintf("%s will be at %d%% of the load limit, so there is nothing to move.",
			c.Name, int(c.After.Percent()))
	}
	return fmt.Sprintf("%s is at %d%% of the load limit, so there is nothing to move.", c.Name, int(c.After.Percent()))
}

// JSON returns the size of MEMORY.md before and after the patch, with the patch and the folder in which to apply it.
func (c Compacted) JSON() string {
	type size struct {
		Lines int `json:"lines"`
		Chars int `json:"chars"`
	}
	return JSON(struct {
		Before  size   `json:"before"`
		After   size   `json:"after"`
		Patch   string `json:"patch"`
		ApplyIn string `json:"applyIn"`
	}{
		Before:  size{Lines: c.Before.Lines, Chars: c.Before.Chars},
		After:   size{Lines: c.After.Lines, Chars: c.After.Chars},
		Patch:   c.Patch,
		ApplyIn: c.ApplyIn,
	})
}
