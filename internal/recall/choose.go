package recall

import (
	"cmp"
	"slices"
)

// A signal is a way to find a note. Among picks of one strength, an earlier signal is preferred.
type signal uint8

const (
	declaredSignal signal = iota
	ruleSignal
	mentionSignal
	wordSignal
)

// choose fuses the picks of all signals into one for each note, and puts the surest first.
func (l Library) choose(picks []Pick) []Pick {
	picks = slices.DeleteFunc(picks, func(p Pick) bool { return !l.accepts(p) })
	slices.SortStableFunc(picks, func(a, b Pick) int {
		return cmp.Or(cmp.Compare(b.Strength, a.Strength), cmp.Compare(a.signal, b.signal))
	})
	var chosen []Pick
	positionOf := map[int]int{}
	for _, pick := range picks {
		position, isChosen := positionOf[pick.Note]
		if !isChosen {
			positionOf[pick.Note] = len(chosen)
			chosen = append(chosen, pick)
		} else if chosen[position].Offset == 0 {
			// A weaker signal may still know the best place in the note.
			chosen[position].Offset = pick.Offset
		}
	}
	return chosen
}

// accepts reports whether a note's own frontmatter lets it be recalled in this way.
func (l Library) accepts(pick Pick) bool {
	note := l.notes[pick.Note]
	switch {
	case pick.signal == declaredSignal:
		return true
	case pick.signal == mentionSignal && declaresTriggers(note):
		// The author has said which commands and files matter, so another must at least be mentioned twice.
		return pick.score > 1 && pick.Strength == Likely && isOnDemand(note)
	default:
		return isOnDemand(note)
	}
}

// best returns at most count picks, with the highest scores first.
func best(picks []Pick, count int) []Pick {
	slices.SortStableFunc(picks, func(a, b Pick) int { return cmp.Compare(b.score, a.score) })
	return picks[:min(len(picks), count)]
}
