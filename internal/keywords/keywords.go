// Package keywords chooses, for each text of a set, the words that are prominent in it and set it apart from the rest.
//
// The keywords go into a dispatch table, whose reader compares them with the words of a task exactly, without
// stemming. So a good keyword says what the text is about, in the form in which a task would say it.
//
// [Choose] counts the words of every text (count.go), rates each distinct word once (rate.go), and then keeps the
// words of each text that earn the most points.
package keywords

import (
	"math"
	"slices"

	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/topictext"
	"github.com/claude-memories/claude-memories/internal/words"
)

// Max is the most keywords that a text gets. A table's reader scores an entry by the share of its keywords that a task
// contains, and needs 0.1. With more than ten keywords, one match would not be enough.
const Max = 10

// Points for how a word is used in one text. All points are whole numbers, so that every processor picks the same
// words.
const (
	pointsInName        = 220
	pointsInDescription = 170
	// pointsInOpening is for the first words of the headings and of the body.
	pointsInOpening = 120
	// pointsPerLogCount is for each unit of ln(1 + the word's count in the body).
	pointsPerLogCount = 150
	// pointsIfExclusive is for a word that no other body has. A text with some of its uses gets that share.
	pointsIfExclusive = 100
)

// Choose returns the keywords of each text, in lower case and with the best first.
func Choose(texts []topictext.Text) [][]string {
	counted, vocabulary := countWords(texts)
	ratings := rateWords(vocabulary, len(texts), topictext.Language(texts))
	countPoints := newCountPoints()

	keywords := make([][]string, len(texts))
	parallel.Each(len(texts), func(i int) {
		keywords[i] = make([]string, 0, Max)
		for _, word := range bestWords(counted[i], ratings, countPoints) {
			keywords[i] = append(keywords[i], words.Fold(vocabulary.words[word]))
		}
	})
	return keywords
}

// countPoints gives the points for each count of a word in a body. Higher counts earn the same as the last.
type countPoints [256]int32

func newCountPoints() *countPoints {
	var points countPoints
	for count := range points {
		points[count] = int32(pointsPerLogCount * math.Log1p(float64(count)))
	}
	return &points
}

// bestWords returns the vocabulary numbers of the words of one text that earn the most points.
func bestWords(text countedText, ratings []rating, countPoints *countPoints) []int32 {
	var top ranking
	for _, use := range text.uses {
		word := text.counter.vocabularyNumbers[use.word]
		rated := ratings[word]
		count := int32(use.bodyCount)
		points := int32(rated.points+use.placePoints) + countPoints[min(int(count), len(countPoints)-1)]

		// Most words stop here, which saves the division below.
		if !top.admits(points+pointsIfExclusive) || use.placePoints < rated.minPlacePoints {
			continue
		}
		top.insert(word, points+pointsIfExclusive*count/rated.totalCount)
	}
	return slices.Clone(top.words[:top.size])
}

// A ranking keeps the [Max] words with the most points, best first. Its spare last slot takes the word that drops out.
type ranking struct {
	words  [Max + 1]int32
	points [Max + 1]int32
	size   int
}

// admits reports whether a word with these points would enter the ranking.
func (r *ranking) admits(points int32) bool {
	return r.size < Max || points > r.points[Max-1]
}

// insert puts a word after those with at least as many points, so among equals the word that came first wins.
func (r *ranking) insert(word, points int32) {
	slot := r.size
	for slot > 0 && r.points[slot-1] < points {
		r.words[slot] = r.words[slot-1]
		r.points[slot] = r.points[slot-1]
		slot--
	}
	r.words[slot] = word
	r.points[slot] = points
	r.size = min(r.size+1, Max)
}
