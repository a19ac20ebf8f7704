package commands

import (
	"cmp"
	"fmt"

	"github.com/claude-memories/claude-memories/internal/adopt"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
)

// A compactReport is the outcome of the compact command for one store.
type compactReport struct {
	adopt.Result
	store *parse.Store
	// name is what to call the store's MEMORY.md, or its folder if it has none.
	name string
	// wantsFixes is true if the user asked for the fixes of validate too.
	wantsFixes bool
	// patch is the unified diff, and applyIn is the folder in which it applies.
	patch, applyIn string
}

// summary says what the patch does, or why there is none.
func (c compactReport) summary() string {
	if c.store.Layout.Generated {
		agent := cmp.Or(c.store.Layout.AgentName, "The agent")
		return fmt.Sprintf("%s generates %s and would overwrite any change, so there is no patch.", agent, c.name)
	}
	summary := c.movesSummary()
	if !c.wantsFixes {
		return summary
	}
	switch {
	case c.patch == "":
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
func (c compactReport) movesSummary() string {
	switch {
	case c.NewFiles > 0:
		return fmt.Sprintf("The patch takes %s from %d%% of the load limit to %d%% (%s), and adds %s.",
			c.name, int(c.Before.Percent()), int(c.After.Percent()),
			english.Count(c.After.Lines, "line"), english.Count(c.NewFiles, "file"))
	case c.store.NoIndex:
		return fmt.Sprintf("%s has no index file, so there is nothing to move.", c.name)
	case c.Before.Limit == parse.Limit{Lines: parse.NoLimit, Chars: parse.NoLimit}:
		return fmt.Sprintf("No load limit is known for %s, so there is nothing to move. "+
			"To set one, pass --max-lines or --max-chars.", c.name)
	case c.After != c.Before:
		return fmt.Sprintf("%s will be at %d%% of the load limit, so there is nothing to move.",
			c.name, int(c.After.Percent()))
	}
	return fmt.Sprintf("%s is at %d%% of the load limit, so there is nothing to move.", c.name, int(c.After.Percent()))
}

// json returns the size of MEMORY.md before and after the patch, with the patch and the folder in which to apply it.
func (c compactReport) json() string {
	type size struct {
		Lines int `json:"lines"`
		Chars int `json:"chars"`
	}
	return render.JSON(struct {
		Before  size   `json:"before"`
		After   size   `json:"after"`
		Patch   string `json:"patch"`
		ApplyIn string `json:"applyIn"`
	}{
		Before:  size{Lines: c.Before.Lines, Chars: c.Before.Chars},
		After:   size{Lines: c.After.Lines, Chars: c.After.Chars},
		Patch:   c.patch,
		ApplyIn: c.applyIn,
	})
}
