package keywords

import (
	"slices"

	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/topictext"
	"github.com/claude-memories/claude-memories/internal/words"
)

const (
	// maxFieldBytes is how much of a text's body, or of any other field, is read. The subject shows long before
	// that, and the limit keeps a word's count within 16 bits.
	maxFieldBytes = 120_000
	// openingWords is how many words at the start of the headings, and of the body, earn pointsInOpening.
	openingWords = 40
	// enoughCandidates is the number of candidates after which a word that occurs once, in passing, cannot win.
	enoughCandidates = 6 * Max
)

// A wordUse says how one text uses one word.
type wordUse struct {
	// word is the word's number in the counter that read the text.
	word      int32
	bodyCount uint16
	// placePoints rewards the place where the word first occurs.
	placePoints int16
}

// A wordTotal sums up one word over many texts.
type wordTotal struct {
	texts     int32
	bodyCount int32
	// isCandidate is true if at least one text could choose the word.
	isCandidate bool
}

// A countedText lists the words that could be keywords of one text, in order of first occurrence.
type countedText struct {
	uses    []wordUse
	counter *counter
}

// A vocabulary lists the distinct words of all texts. A word's number is its index in both slices.
type vocabulary struct {
	words  []string
	totals []wordTotal
}

// countWords counts in parallel. Each worker numbers the words in its own way, so that none waits for another, and the
// numberings are merged at the end.
func countWords(texts []topictext.Text) ([]countedText, vocabulary) {
	counted := make([]countedText, len(texts))
	newCounter := func() *counter { return &counter{} }
	counters := parallel.EachWith(len(texts), newCounter, func(worker *counter, i int) {
		counted[i] = countedText{uses: worker.count(texts[i]), counter: worker}
	})
	return counted, mergeCounters(counters)
}

// A counter counts the words of the texts that one worker reads.
type counter struct {
	numbering words.Numbering
	// totals has an element for each numbered word.
	totals []wordTotal
	// vocabularyNumbers maps a word's number here to its number in the merged vocabulary.
	vocabularyNumbers []int32

	// The remaining fields describe the text that is being read, and are reused for the next one.

	// text is the text as word numbers.
	text []int32
	// occurrences is 0 for a word that the text does not have, and otherwise 1 + its count in the body.
	occurrences []uint16
	uses        []wordUse
}

// A section is a run of words that all earn the same points for their place. It starts where the previous one ends.
type section struct {
	end         int
	placePoints int16
}

// count adds a text to the totals, and returns the words that could be its keywords.
func (c *counter) count(text topictext.Text) []wordUse {
	c.text = c.text[:0]
	nameEnd := c.read(text.Name)
	descriptionEnd := c.read(text.Description)
	headingsEnd := c.read(text.Headings)
	bodyEnd := c.read(text.Body)

	newWords := len(c.numbering.Words) - len(c.totals)
	c.totals = append(c.totals, make([]wordTotal, newWords)...)
	c.occurrences = append(c.occurrences, make([]uint16, newWords)...)

	uses := c.distinctWords([]section{
		{end: nameEnd, placePoints: pointsInName},
		{end: descriptionEnd, placePoints: pointsInDescription},
		{end: min(descriptionEnd+openingWords, headingsEnd), placePoints: pointsInOpening},
		{end: headingsEnd},
		{end: min(headingsEnd+openingWords, bodyEnd), placePoints: pointsInOpening},
		{end: bodyEnd},
	})
	for _, word := range c.text[headingsEnd:] {
		c.occurrences[word]++
	}

	candidates := uses[:0]
	for _, use := range uses {
		use.bodyCount = c.occurrences[use.word] - 1
		c.occurrences[use.word] = 0

		total := &c.totals[use.word]
		total.texts++
		total.bodyCount += int32(use.bodyCount)
		if use.bodyCount > 1 || use.placePoints > 0 || len(candidates) < enoughCandidates {
			total.isCandidate = true
			candidates = append(candidates, use)
		}
	}
	return slices.Clone(candidates)
}

// read appends the words of one field to c.text, and returns the new length.
func (c *counter) read(field string) int {
	c.text = c.numbering.Append(c.text, textfile.Head(field, maxFieldBytes))
	return len(c.text)
}

// distinctWords returns the first use of each word in c.text, and sets the word's occurrences to 1.
func (c *counter) distinctWords(sections []section) []wordUse {
	c.uses = slices.Grow(c.uses[:0], len(c.text)+1)
	uses := c.uses[:len(c.text)+1]
	distinct := 0
	start := 0
	for _, part := range sections {
		// This loop runs for every word of the store. A processor cannot predict whether a word is new, so the loop
		// has no branch: it writes every word to the next free slot, and moves on only after a new word.
		for _, word := range c.text[start:part.end] {
			uses[distinct] = wordUse{word: word, placePoints: part.placePoints}
			distinct += int(1 - c.occurrences[word])
			c.occurrences[word] = 1
		}
		start = part.end
	}
	return uses[:distinct]
}

// mergeCounters builds one vocabulary by adding the words of the other counters to the first.
func mergeCounters(counters []*counter) vocabulary {
	first := counters[0]
	first.vocabularyNumbers = make([]int32, len(first.totals))
	for i := range first.vocabularyNumbers {
		first.vocabularyNumbers[i] = int32(i)
	}

	for _, other := range counters[1:] {
		other.vocabularyNumbers = make([]int32, len(other.totals))
		for i, word := range other.numbering.Words {
			number := first.numbering.Number(word)
			other.vocabularyNumbers[i] = number
			if int(number) == len(first.totals) {
				first.totals = append(first.totals, wordTotal{})
			}
			first.totals[number].add(other.totals[i])
		}
	}
	return vocabulary{words: first.numbering.Words, totals: first.totals}
}

func (t *wordTotal) add(other wordTotal) {
	t.texts += other.texts
	t.bodyCount += other.bodyCount
	t.isCandidate = t.isCandidate || other.isCandidate
}
