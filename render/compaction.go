package render

import (
	"fmt"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/suggest"
)

// CompactionSummary says in one sentence what a compaction does to the MEMORY.md called name.
func CompactionSummary(name string, compaction suggest.Compaction) string {
	before, after := compaction.Before, compaction.After
	if len(compaction.Edits) == 0 {
		return fmt.Sprintf("%s is at %.0f%% of the load limit, so there is nothing to move.", name, before.Percent())
	}
	newFiles := len(compaction.Edits) - 1 // one edit is to MEMORY.md itself
	return fmt.Sprintf("The patch takes %s from %.0f%% of the load limit to %.0f%% (%s), and adds %s.", name,
		before.Percent(), after.Percent(), english.Count(after.Lines, "line"), english.Count(newFiles, "file"))
}

// CompactionJSON returns the size of MEMORY.md before and after a compaction,
// with its patch and the folder in which to apply that.
func CompactionJSON(compaction suggest.Compaction, patch, applyIn string) string {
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
		Before:  size{Lines: compaction.Before.Lines, Chars: compaction.Before.Chars},
		After:   size{Lines: compaction.After.Lines, Chars: compaction.After.Chars},
		Patch:   patch,
		ApplyIn: applyIn,
	})
}
