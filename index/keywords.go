package index

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/topictext"
	"github.com/claude-memories/claude-memories/internal/words"
)

// mostKeywords is the most with which one hit still reaches the kernel's threshold.
const mostKeywords = 10

// The kernel does not stem, so a good keyword is what the topic is about, in
// the form in which a task would say it. These points estimate that. They are
// whole numbers, so that every processor picks the same words.
const (
	inName        = 220
	inDescription = 170
	inOpening     = 120 // a heading, or the first words of the body
	perLogCount   = 150 // for each unit of ln(1 + count in the body)
	allOwn        = 100 // if no other topic's body has it; less for a smaller share

	inEveryTopic = -250 // less for fewer topics
	onlyHere     = -50  // a word that the project hardly uses is seldom in a task
	generalWord  = -30
	commonWord   = -80
	unlikelyForm = -120 // inflected, long, or with digits
	unmatchable  = -120 // not ASCII

	openingWords = 40
)

// extractKeywords picks for each text the words that are prominent in it and set it apart from the others.
func extractKeywords(texts []topictext.Text) [][]string {
	type tallied struct {
		by    *counter
		words []tally
	}
	all := make([]tallied, len(texts))
	counters := parallel.EachWith(len(texts),
		func() *counter { return &counter{} },
		func(own *counter, i int) { all[i] = tallied{own, own.tally(texts[i])} })
	vocabulary := mergeCounters(counters)

	language := topictext.Language(texts)
	candidates := make([]candidate, len(vocabulary.Words))
	parallel.Each(len(candidates), func(i int) {
		if found := vocabulary.spreads[i]; found.isCandidate {
			candidates[i] = judge(words.Fold(vocabulary.Words[i]), found, len(texts), language)
		}
	})

	keywords := make([][]string, len(texts))
	parallel.Each(len(texts), func(i int) {
		keywords[i] = make([]string, 0, mostKeywords)
		for _, number := range best(all[i].words, all[i].by.merged, candidates) {
			keywords[i] = append(keywords[i], words.Fold(vocabulary.Words[number]))
		}
	})
	return keywords
}

// A candidate is what is known of a word, wherever it stands.
type candidate struct {
	uses   int32
	points int16
	// lowestPlace is the least that its place must earn: a common word has to be in the name.
	lowestPlace int16
}

func judge(word string, found spread, texts int, language words.Language) candidate {
	const longestLikely = 9
	if !canBeKeyword(word, language) {
		return candidate{lowestPlace: math.MaxInt16}
	}
	judged := candidate{uses: max(1, found.uses), points: int16(inEveryTopic * int(found.holders) / texts)}
	add := func(points int16, applies bool) {
		if applies {
			judged.points += points
		}
	}
	currency := words.CurrencyOf(word)
	if currency == words.Common {
		judged.lowestPlace = inName
	}
	add(commonWord, currency == words.Common)
	add(generalWord, currency == words.General)
	add(onlyHere, found.holders == 1)
	if !words.IsASCII(word) {
		judged.points += unmatchable
		return judged
	}
	add(unlikelyForm, isInflected(word))
	add(unlikelyForm, len(word) > longestLikely)
	add(unlikelyForm, words.CountDigits(word) > 0)
	return judged
}

// canBeKeyword rules out stop words, numbers, hashes and whole sentences.
func canBeKeyword(word string, language words.Language) bool {
	const longestWord, longestPhrase, mostDigits = 30, 8, 4
	length, digits := utf8.RuneCountInString(word), words.CountDigits(word)
	if words.IsUnspaced(word) && length > longestPhrase {
		return false
	}
	return length > 1 && length <= longestWord && digits < length && digits <= mostDigits && !strings.Contains(word, ".") && !language.IsStop(word)
}

func isInflected(word string) bool {
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return len(word) > len(ending)+2 && strings.HasSuffix(word, ending) })
	}
	return endsIn("s", "ed", "ing", "ly") && !endsIn("ss", "us", "is", "os")
}

var countPoints = func() (points [256]int32) {
	for count := range points {
		points[count] = int32(perLogCount * math.Log1p(float64(count)))
	}
	return points
}()

// best returns the numbers of the top keywords. Among equals, the word that came first wins.
func best(tallies []tally, merged []int32, candidates []candidate) []int32 {
	var numbers, earned [mostKeywords + 1]int32
	held := 0
	for _, tallied := range tallies {
		number, count := merged[tallied.number], int32(tallied.count)
		word := candidates[number]
		points := int32(word.points+tallied.place) + countPoints[min(int(count), len(countPoints)-1)]
		if held == mostKeywords && points+allOwn <= earned[held-1] || tallied.place < word.lowestPlace {
			continue
		}
		points += allOwn * count / word.uses
		at := held
		for ; at > 0 && earned[at-1] < points; at-- {
			numbers[at], earned[at] = numbers[at-1], earned[at-1]
		}
		numbers[at], earned[at], held = number, points, min(held+1, mostKeywords)
	}
	return slices.Clone(numbers[:held])
}
