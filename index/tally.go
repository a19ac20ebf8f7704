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
type spread struct{ holders, uses int32 }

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
	for i := range tallies[:held] {
		number := tallies[i].number
		tallies[i].count, c.seen[number] = c.seen[number]-1, 0
		c.spreads[number] = spread{c.spreads[number].holders + 1, c.spreads[number].uses + int32(tallies[i].count)}
	}
	return slices.Clone(tallies[:held])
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
			all.spreads[number].holders += own.spreads[i].holders
			all.spreads[number].uses += own.spreads[i].uses
		}
	}
	return all
}
