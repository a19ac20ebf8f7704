// Package compact makes room in MEMORY.md by moving text into files that it then links to.
package compact

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/parse"
)

// Shares of the load limit, in percent.
const (
	// target leaves room for new entries.
	target = 80
	// floor is how low a whole section may take MEMORY.md before only part of it moves.
	floor = 55
)

// Result moves part of MEMORY.md, word for word, into files that it then links to.
type Result struct {
	// Edits is empty if MEMORY.md is not near its limit.
	Edits         []parse.Edit
	Before, After parse.Load
}

// Options adjust [Compact]. The zero value is the default.
type Options struct {
	Limit parse.Limit
	// NameWords returns the words of a title that make its file name.
	NameWords func(title string) []string
}

// Compact brings MEMORY.md to 80% of the limit. It checks on the result that
// every line survives and that every topic is still reachable.
// An error completes a sentence that starts with the name of MEMORY.md.
func Compact(store *parse.Store, options Options) (Result, error) {
	before := store.Measure(options.Limit)
	if !before.IsNearLimit() {
		return Result{Before: before, After: before}, nil
	}
	memory := store.Memory
	if len(markdown.Conflicts(memory.Text, memory.Frontmatter.End)) > 0 {
		return Result{}, errors.New("has a merge conflict, which must be resolved first")
	}
	// Only its mask is in the text that moves.
	if len(memory.Secrets) > 0 {
		line := memory.Position(memory.Secrets[0].Span.Start).Line
		return Result{}, fmt.Errorf("holds a secret on line %d, so the patch is withheld until that is removed", line)
	}

	c := compactor{outline: outlineOf(store), limit: before.Limit, style: memfile.StyleOf(store).AsListItem(), names: memfile.NewNamer(store), nameWords: options.NameWords}
	result, ok := c.smallestLayout()
	if !ok {
		return Result{}, fmt.Errorf("cannot be brought under the limit: what has to stay in it comes to %.0f%%", c.percent(result))
	}
	edit, err := memory.Replace(parse.Span{End: len(memory.Text)}, result.memory)
	if err != nil {
		return Result{}, fmt.Errorf("%w, so a patch cannot change it", err)
	}
	edits := append([]parse.Edit{edit}, result.files...)
	patched, err := store.Patched(edits)
	if err != nil {
		return Result{}, err
	}
	if err := verify(store, patched, result.files); err != nil {
		return Result{}, fmt.Errorf("cannot be compacted safely: %w", err)
	}
	return Result{edits, before, patched.Measure(options.Limit)}, nil
}

type compactor struct {
	*outline
	limit     parse.Limit
	style     memfile.Style
	names     *memfile.Namer
	nameWords func(title string) []string
	// intoOneFile is the last resort, when a line for each section is itself too much.
	intoOneFile bool
}

func (c *compactor) percent(l layout) float64 {
	return memfile.MeasureDraft(c.store, l.memory, c.limit).Percent()
}

func (c *compactor) fits(moves []move) bool {
	return c.percent(c.layOut(moves)) <= target
}

// smallestLayout takes moves in order until MEMORY.md fits, and then gives back what it can.
func (c *compactor) smallestLayout() (layout, bool) {
	all := c.candidates()
	if !c.fits(all) {
		c.intoOneFile = true
		if result := c.layOut(all); !c.fits(all) {
			return result, c.percent(result) < 90
		}
	}
	moves := all[:sort.Search(len(all), func(count int) bool { return c.fits(all[:count]) })]

	last := len(moves) - 1
	if whole := moves[last]; c.percent(c.layOut(moves)) < floor {
		isNewestFirst := c.isNewestFirst(whole)
		oldest := func(count int) []move { return append(moves[:last:last], c.oldest(whole, count, isNewestFirst)) }
		moves = oldest(sort.Search(len(whole), func(count int) bool { return c.fits(oldest(count)) }))
	}
	// Each try costs a layout, and with many moves each is too small to matter.
	const mostTries = 40
	for i := last - 1; i >= max(0, last-mostTries); i-- {
		if fewer := slices.Delete(slices.Clone(moves), i, i+1); !hasNeighbour(moves[i], fewer) && c.fits(fewer) {
			moves = fewer
		}
	}
	return c.layOut(moves), true
}

// hasNeighbour reports whether a block beside a move leaves too, so that to keep it would split a series.
func hasNeighbour(m move, others []move) bool {
	leaves := func(block int) bool {
		return slices.ContainsFunc(others, func(other move) bool { return slices.Contains(other, block) })
	}
	return leaves(m[0]-1) || leaves(m[len(m)-1]+1)
}

// A move is the indexes of blocks of one section that leave together.
type move []int

// candidates returns the possible moves: what an agent least needs in every
// conversation first, whole sections before parts, and larger subjects before smaller.
func (o *outline) candidates() []move {
	type candidate struct {
		move
		tie     tie
		partial bool
		size    int
	}
	var all []candidate
	sizes := o.subjectSizes()
	for i, s := range o.sections {
		// Prose and ordinary entries move together, since one explains the other.
		for _, ties := range [][]tie{{passage, ordinaryEntry}, {standing}, {deadLink}} {
			found := candidate{size: sizes[i]}
			for b := s.first; b < s.end; b++ {
				if slices.Contains(ties, o.blocks[b].tie) {
					found.move, found.tie = append(found.move, b), max(found.tie, o.blocks[b].tie)
				} else if o.blocks[b].tie != follows {
					found.partial = true
				}
			}
			if len(found.move) > 0 {
				all = append(all, found)
			}
		}
	}
	rank := func(c candidate) int {
		if c.partial && c.tie < standing {
			return int(ordinaryEntry)*2 + 1
		}
		return int(c.tie) * 2
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Or(rank(a)-rank(b), b.size-a.size) })
	moves := make([]move, len(all))
	for i, c := range all {
		moves[i] = c.move
	}
	return moves
}

// verify checks the promise of a compaction on the store as it would be.
func verify(before, after *parse.Store, created []parse.Edit) error {
	kept := map[string]int{}
	files := []*parse.File{after.Memory}
	for _, edit := range created {
		topic := after.Topic(edit.Path)
		if topic == nil || !topic.Reachable {
			return fmt.Errorf("%s would not be reachable", edit.Path)
		}
		files = append(files, topic.File)
	}
	for _, file := range files {
		for line := range strings.SplitSeq(file.Text, "\n") {
			kept[line]++
		}
	}
	for i, line := range strings.Split(before.Memory.Text, "\n") {
		if kept[line]--; kept[line] < 0 && strings.TrimSpace(line) != "" {
			return fmt.Errorf("line %d would be lost", i+1)
		}
	}
	for _, topic := range before.Topics {
		if now := after.Topic(topic.Path); topic.Reachable && (now == nil || !now.Reachable) {
			return fmt.Errorf("%s would no longer be reachable", topic.Path)
		}
	}
	if countMissing(files) > countMissing([]*parse.File{before.Memory}) {
		return errors.New("a reference would no longer resolve")
	}
	return nil
}

func countMissing(files []*parse.File) int {
	missing := 0
	for _, file := range files {
		for _, reference := range file.References {
			if reference.Status == parse.Missing {
				missing++
			}
		}
	}
	return missing
}
