package validate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/claude-memories/claude-memories/parse"
)

// maxFixRounds stops [Fixes] if two fixes keep undoing each other. Real stores need three or four rounds.
const maxFixRounds = 12

// Fixes returns edits that mend every finding that has a fix, with one edit for each file that changes.
//
// One fix can expose another problem, so Fixes applies the fixes in memory and checks again until none is left.
// After its edits, a second call returns none.
func Fixes(store *parse.Store, options Options) ([]parse.Edit, error) {
	patched := store
	for range maxFixRounds {
		edits := fixesOfRound(Check(patched, options), options.FixNotes)
		if len(edits) == 0 {
			return store.EditsTo(patched), nil
		}
		var err error
		patched, err = patched.Patched(edits)
		if err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("%s: the fixes do not settle, so none is offered", store.Memory.Path)
}

// fixesOfRound picks the fixes that can be applied together. New entries for orphans wait until no other fix is
// left, because another fix can make an orphan reachable or change the room that MEMORY.md has for it.
func fixesOfRound(findings []Finding, includeNotes bool) []parse.Edit {
	var repairs, newEntries []parse.Edit
	for _, finding := range findings {
		switch {
		case finding.Code == orphanTopicFile.Code:
			newEntries = append(newEntries, finding.Fix...)
		case includeNotes || finding.Severity != Note:
			repairs = append(repairs, finding.Fix...)
		}
	}
	if len(repairs) == 0 {
		return newEntries
	}
	return withoutOverlaps(repairs)
}

// withoutOverlaps drops each edit that overlaps or repeats an earlier one. The next round finds it again if it is
// still needed.
func withoutOverlaps(edits []parse.Edit) []parse.Edit {
	slices.SortStableFunc(edits, func(a, b parse.Edit) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Start, b.Start))
	})
	kept := edits[:1]
	for _, edit := range edits[1:] {
		previous := kept[len(kept)-1]
		overlaps := edit.Path == previous.Path && edit.Start < previous.End
		if !overlaps && edit != previous {
			kept = append(kept, edit)
		}
	}
	return kept
}
