package compact

import (
	"fmt"
	"slices"
	"sort"

	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

// Shares of the load limit, in percent.
const (
	// targetPercent is what Claude Code tells an agent to get under, once MEMORY.md is near its limit.
	targetPercent = 70
	// floorPercent is how low MEMORY.md may go so that a section moves whole, and not only its oldest part.
	floorPercent = 50
	// wideFloorPercent is how low it may go so that the sections around that one move with it.
	wideFloorPercent = 60
)

// A search looks for the fewest units that must move. It only ever tries the first so many in the order of moving.
type search struct {
	*outline
	limit parse.Limit
	order []*unit
	style memfile.Style
	namer *memfile.Namer
	// names holds the names of the store's topics, in lower case.
	names      map[string]bool
	vocabulary vocabulary
	language   words.Language
}

func newSearch(store *parse.Store, limit parse.Limit, newlyListed map[string]bool) *search {
	const languageSample = 8000 // bytes
	o := newOutline(store)
	return &search{
		outline:    o,
		limit:      limit,
		order:      rankUnits(o, limit, newlyListed),
		style:      memfile.StyleOf(store).AsListItem(),
		namer:      memfile.NewNamer(store),
		names:      topicNames(store),
		vocabulary: vocabularyOf(o),
		language:   words.Detect(textfile.Head(store.Memory.Text, languageSample)),
	}
}

// A goal tells whether MEMORY.md is small enough.
type goal func(parse.Load) bool

// run returns the best draft. If too much is pinned to reach the target, it settles
// for ending the warning, or failing that for ending the truncation.
func (s *search) run(before parse.Load) (*draft, error) {
	goals := []goal{
		func(load parse.Load) bool { return load.Percent() < targetPercent },
		func(load parse.Load) bool { return !load.IsNearLimit() },
		func(load parse.Load) bool { return before.IsTruncated() && !load.IsTruncated() },
	}
	for _, fits := range goals {
		best := s.reach(fits)
		if best != nil {
			return best, nil
		}
	}
	smallest := s.draft(len(s.order), packIntoOneFile)
	return nil, fmt.Errorf("cannot be brought under the limit: what has to stay in it comes to %.0f%%, "+
		"such as lines whose links would break in another file", smallest.load.Percent())
}

// reach returns the best draft that meets a goal, or nil. It would rather put unrelated sections
// in one file than move current work or rules.
func (s *search) reach(fits goal) *draft {
	tried := 0
	for _, highest := range [...]priority{entry, overview, current, standing, deadLink} {
		most := sort.Search(len(s.order), func(i int) bool { return s.order[i].priority > highest })
		if most == tried {
			continue
		}
		tried = most
		packings := []packing{packBySubject, packSmallTogether, packFewSiblingsTogether, packSiblingsTogether}
		if highest >= standing {
			packings = packings[1:] // each line that the entries take now costs a rule
		}
		for _, how := range packings {
			if fits(s.draft(most, how).load) {
				return s.fewestMoves(most, how, fits)
			}
		}
	}
	if fits(s.draft(len(s.order), packIntoOneFile).load) {
		return s.fewestMoves(len(s.order), packIntoOneFile, fits)
	}
	return nil
}

// fewestMoves returns the draft that meets a goal with the fewest moves, given a number of moves that meets it.
func (s *search) fewestMoves(enough int, how packing, fits goal) *draft {
	least := min(enough, s.leastMoves())
	count := least + sort.Search(enough-least, func(i int) bool { return fits(s.draft(least+i, how).load) })
	for depth, rounded := range slices.Backward(s.roundingsOf(count)) {
		floor := float64(floorPercent)
		if depth > 0 {
			floor = wideFloorPercent
		}
		whole := s.draft(rounded, how)
		if fits(whole.load) && whole.load.Percent() >= floor {
			return whole
		}
	}
	return s.draft(count, how)
}

// leastMoves returns a number of moves below which the units that stay are too large by themselves. Starting
// there makes the number of trials depend on the limit, and not on the size of the file.
func (s *search) leastMoves() int {
	var staying size
	for i, u := range slices.Backward(s.order) {
		// An agent does not load comments, so a unit with one may count for nothing.
		if !u.hasComment() {
			staying = staying.plus(u.size)
		}
		if staying.percentOf(s.limit) > 100 {
			return i
		}
	}
	return 0
}

// roundingsOf returns the numbers of moves that would complete the section in which the last move lies:
// first by itself, and then with more and more of the sections around it.
func (s *search) roundingsOf(count int) []int {
	if count == 0 {
		return nil
	}
	const fewMore = 3
	fewest, last := count, s.order[count-1]
	isLineOfLog := last.date != "" && last.section.record().date == ""
	if isLineOfLog && last.priority != finished {
		return nil
	}
	// A list of entries can be divided anywhere, and what is still needed should stay as far as it can.
	isProse := last.blocks[0].entry == nil && last.priority <= overview
	goesWhole := isProse || last.priority == finished
	var roundings []int
	for around := last.section; !around.isWholeFile; around = around.parent {
		for count < len(s.order) && s.order[count].priority == last.priority && around.holds(s.order[count]) {
			count++
		}
		if goesWhole || count-fewest <= fewMore {
			roundings = append(roundings, count)
		}
	}
	return slices.Compact(roundings)
}

func (s *section) holds(u *unit) bool {
	return s.heading.index <= u.blocks[0].index && u.blocks[0].index < s.end
}

func (u *unit) hasComment() bool {
	return slices.ContainsFunc(u.blocks, func(b *block) bool { return containsAny(b.text, "<!--") })
}
