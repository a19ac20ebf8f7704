package index

import (
	"slices"

	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/topictext"
	"github.com/claude-memories/claude-memories/internal/words"
)

// A counter counts the words of the texts that one worker reads.
type counter struct {
	words.Numbering
	spreads []spread
	// merged maps a word's number here to its number among all the workers' words.
	merged []int32

	// numbers is the text that is being read, and seen how often each of its words has come up.
	numbers []int32
	seen    []uint16
	tallies []tally
}

// spread counts the texts that have a word, and its uses in their bodies.
type spread struct {
	holders, uses int32
	// isCandidate is true if any tally has the word.
	isCandidate bool
}

// A tally is one word of one text.
type tally struct {
	number int32
	// count is that in the body, and place the points for where it first stands.
	count uint16
	place int16
}

func (c *counter) tally(text topictext.Text) []tally {
	// What a topic is about shows long before this, and a count then fits its field.
	const longest = 120_000
	read := func(field string) int {
		c.numbers = c.Append(c.numbers, textfile.Head(field, longest))
		return len(c.numbers)
	}
	c.numbers = c.numbers[:0]
	name, description, headings := read(text.Name), read(text.Description), read(text.Headings)
	body := read(text.Body)
	c.seen = append(c.seen, make([]uint16, len(c.Words)-len(c.seen))...)
	c.spreads = append(c.spreads, make([]spread, len(c.Words)-len(c.spreads))...)

	c.tallies = slices.Grow(c.tallies[:0], body+1)
	tallies := c.tallies[:body+1]
	held, from := 0, 0
	for _, run := range [...]struct {
		end   int
		place int16
	}{
		{name, inName}, {description, inDescription},
		{min(description+openingWords, headings), inOpening}, {headings, 0},
		{min(headings+openingWords, body), inOpening}, {body, 0},
	} {
		// Every word is written, and only a new one is kept, which saves a branch that no processor can predict.
		for _, number := range c.numbers[from:run.end] {
			tallies[held] = tally{number: number, place: run.place}
			held += int(c.seen[number] ^ 1)
			c.seen[number] = 1
		}
		from = run.end
	}
	for _, number := range c.numbers[headings:] {
		c.seen[number]++
	}
	// Once there are enough to choose from, a word that comes up once in passing cannot win.
	const enough = 6 * mostKeywords
	kept := tallies[:0]
	for _, tallied := range tallies[:held] {
		word := &c.spreads[tallied.number]
		tallied.count, c.seen[tallied.number] = c.seen[tallied.number]-1, 0
		word.holders, word.uses = word.holders+1, word.uses+int32(tallied.count)
		if tallied.count > 1 || tallied.place > 0 || len(kept) < enough {
			kept, word.isCandidate = append(kept, tallied), true
		}
	}
	return slices.Clone(kept)
}

// mergeCounters adds the others' words to the first counter, and returns it.
func mergeCounters(counters []*counter) *counter {
	all := counters[0]
	for _, own := range counters {
		own.merged = make([]int32, len(own.Words))
		for i, word := range own.Words {
			if own.merged[i] = int32(i); own == all {
				continue
			}
			number := all.Number(word)
			if own.merged[i] = number; int(number) == len(all.spreads) {
				all.spreads = append(all.spreads, spread{})
			}
			sum, more := all.spreads[number], own.spreads[i]
			all.spreads[number] = spread{sum.holders + more.holders, sum.uses + more.uses, sum.isCandidate || more.isCandidate}
		}
	}
	return all
}
