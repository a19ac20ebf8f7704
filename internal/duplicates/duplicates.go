// Package duplicates finds texts that nearly repeat each other, in time that grows linearly with their total size.
//
// It compares texts by their shingles, which are their runs of three words. Comparing every pair of texts would take
// quadratic time, so a MinHash sketch of each text first picks a few likely originals, and only those are compared
// exactly. A reported pair is therefore always a true one.
package duplicates

import (
	"slices"

	"github.com/claude-memories/claude-memories/internal/parallel"
)

// minSharedFraction is the part of each text's distinct shingles that the other must have too.
const minSharedFraction = 0.8

// Pair gives the indexes of a text and of an earlier text that it nearly repeats.
type Pair struct {
	Original, Copy int
}

// Find returns a pair for each text that shares 80% of its shingles with an earlier text, in the order of the copies.
// Letter case and punctuation do not matter. A text of fewer than five words is too short to be a copy.
func Find(texts []string) []Pair {
	s := search{
		texts:         texts,
		sketches:      make([]*sketch, len(texts)),
		firstWithBand: make(map[uint64]int32, len(texts)*bandCount),
		shingleSets:   map[int][]uint64{},
	}
	newShingler := func() *shingler { return &shingler{} }
	parallel.EachWith(len(texts), newShingler, func(worker *shingler, i int) {
		s.sketches[i] = newSketch(worker.shingles(texts[i]))
	})

	var pairs []Pair
	for i := range texts {
		original, found := s.findOriginal(i)
		if found {
			pairs = append(pairs, Pair{Original: original, Copy: i})
		}
	}
	return pairs
}

// A search is the state of one call of [Find].
type search struct {
	texts []string
	// sketches has nil for a text that is too short.
	sketches []*sketch
	// firstWithBand maps the hash of a band to the first text that has it. That text stands for all the others with
	// the band, so no text is compared with more than bandCount others.
	firstWithBand map[uint64]int32
	// shingleSets caches the sorted, distinct shingles of the texts that have been compared exactly.
	shingleSets map[int][]uint64
}

// findOriginal looks for an earlier text that the given one repeats. Until it finds one, it records the text's bands
// for later texts to find. It must be called for each text in order.
func (s *search) findOriginal(text int) (original int, found bool) {
	own := s.sketches[text]
	if own == nil {
		return 0, false
	}
	var compared []int
	for band := range bandCount {
		hash := own.hashOfBand(band)
		first, isTaken := s.firstWithBand[hash]
		if !isTaken {
			s.firstWithBand[hash] = int32(text)
			continue
		}
		earlier := int(first)
		if earlier == text || slices.Contains(compared, earlier) {
			continue
		}
		compared = append(compared, earlier)
		if own.resembles(s.sketches[earlier]) && s.shareEnoughShingles(text, earlier) {
			return earlier, true
		}
	}
	return 0, false
}

func (s *search) shareEnoughShingles(a, b int) bool {
	setA, setB := s.shingleSet(a), s.shingleSet(b)
	shared := 0
	for _, shingle := range setA {
		_, inBoth := slices.BinarySearch(setB, shingle)
		if inBoth {
			shared++
		}
	}
	return float64(shared) >= minSharedFraction*float64(max(len(setA), len(setB)))
}

func (s *search) shingleSet(text int) []uint64 {
	set, isCached := s.shingleSets[text]
	if !isCached {
		set = new(shingler).shingles(s.texts[text])
		slices.Sort(set)
		set = slices.Compact(set)
		s.shingleSets[text] = set
	}
	return set
}
