package index

import "reflect"

// Difference says how two tables differ. Its lists contain the ids of entries.
type Difference struct {
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
	Changed []string `json:"changed"`
	// Stale is true for any difference, including one in the order of the entries or in the budget.
	Stale bool `json:"-"`
}

// Compare returns what changed from old to current. The time of generation does not count.
func Compare(old, current Table) Difference {
	difference := Difference{Added: []string{}, Removed: []string{}, Changed: []string{}}
	unmatched := make(map[string]Entry, len(old.Entries))
	for _, entry := range old.Entries {
		unmatched[entry.ID] = entry
	}

	for _, entry := range current.Entries {
		before, existed := unmatched[entry.ID]
		switch {
		case !existed:
			difference.Added = append(difference.Added, entry.ID)
		case !reflect.DeepEqual(before, entry):
			difference.Changed = append(difference.Changed, entry.ID)
		}
		delete(unmatched, entry.ID)
	}
	for _, entry := range old.Entries {
		_, isGone := unmatched[entry.ID]
		if isGone {
			difference.Removed = append(difference.Removed, entry.ID)
		}
	}

	old.Generated = current.Generated
	difference.Stale = !reflect.DeepEqual(old, current)
	return difference
}
