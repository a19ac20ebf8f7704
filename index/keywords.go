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
	language := topictext.Language(texts)
	type tallied struct {
		by    *vocabulary
		words []tally
	}
	all := make([]tallied, len(texts))
	vocabularies := parallel.EachWith(len(texts),
		func() *vocabulary { return &vocabulary{language: language, numbers: map[string]int32{}} },
		func(own *vocabulary, i int) { all[i] = tallied{own, own.tally(texts[i])} })

	totals := make(map[string]spread, len(vocabularies[0].words))
	for _, own := range vocabularies {
		for _, word := range own.words {
			total := totals[word.text]
			totals[word.text] = spread{total.holders + word.holders, total.uses + word.uses}
		}
	}
	for _, own := range vocabularies {
		for i := range own.words {
			word := &own.words[i]
			word.spread = totals[word.text]
			if word.points += inEveryTopic * word.holders / int32(len(texts)); word.holders == 1 {
				word.points += onlyHere
			}
		}
	}

	keywords := make([][]string, len(texts))
	parallel.Each(len(texts), func(i int) { keywords[i] = all[i].by.best(all[i].words) })
	return keywords
}

// A vocabulary numbers the words that one worker has met, so that each spelling is judged once.
type vocabulary struct {
	language words.Language
	// numbers maps a word as written, and as folded, to its index in words, or to notAKeyword.
	numbers map[string]int32
	words   []candidate
	// current is the tally of the text that is being read.
	current []tally
}

const notAKeyword = -1

type candidate struct {
	text string
	// points is what the word earns or loses wherever it stands.
	points   int32
	isCommon bool
	spread
	// slot is its index in the current tally, plus one.
	slot int32
}

// spread counts the texts that have a word, and its uses in their bodies.
type spread struct{ holders, uses int32 }

// A tally is one word of one text.
type tally struct {
	number int32
	count  uint16
	place  int16
}

func (v *vocabulary) number(written string) int32 {
	number, known := v.numbers[written]
	if known {
		return number
	}
	folded := words.Fold(written)
	if number, known = v.numbers[folded]; !known {
		number = notAKeyword
		if v.canBeKeyword(folded) {
			number = int32(len(v.words))
			v.words = append(v.words, judge(folded))
		}
		v.numbers[folded] = number
	}
	v.numbers[written] = number
	return number
}

// canBeKeyword rules out stop words, numbers, hashes and whole sentences.
func (v *vocabulary) canBeKeyword(word string) bool {
	const longestWord, longestPhrase, mostDigits = 30, 8, 4
	length, digits := utf8.RuneCountInString(word), countDigits(word)
	if words.IsUnspaced(word) && length > longestPhrase {
		return false
	}
	return length > 1 && length <= longestWord && digits < length && digits <= mostDigits && !strings.Contains(word, ".") && !v.language.IsStop(word)
}

func countDigits(word string) int {
	digits := 0
	for i := range len(word) {
		if '0' <= word[i] && word[i] <= '9' {
			digits++
		}
	}
	return digits
}

func judge(word string) candidate {
	const longestLikely = 9
	currency := words.CurrencyOf(word)
	judged := candidate{text: word, isCommon: currency == words.Common}
	judged.points = [...]int32{words.General: generalWord, words.Common: commonWord}[currency]
	if !words.IsASCII(word) {
		judged.points += unmatchable
		return judged
	}
	for _, unlikely := range [...]bool{isInflected(word), len(word) > longestLikely, countDigits(word) > 0} {
		if unlikely {
			judged.points += unlikelyForm
		}
	}
	return judged
}

func isInflected(word string) bool {
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return len(word) > len(ending)+2 && strings.HasSuffix(word, ending) })
	}
	return endsIn("s", "ed", "ing", "ly") && !endsIn("ss", "us", "is", "os")
}

func (v *vocabulary) tally(text topictext.Text) []tally {
	// What a topic is about shows long before this, and a count then fits its field.
	const mostWords = 50_000
	v.current = v.current[:0]
	for field, content := range [...]string{text.Name, text.Description, text.Headings, text.Body} {
		place, read := [...]int16{inName, inDescription, inOpening, inOpening}[field], 0
		for _, written := range words.Split(content) {
			if read++; read > mostWords {
				break
			} else if read > openingWords && place == inOpening {
				place = 0
			}
			number := v.number(written)
			if number == notAKeyword {
				continue
			}
			word := &v.words[number]
			if word.slot == 0 {
				v.current = append(v.current, tally{number: number, place: place})
				word.slot = int32(len(v.current))
			}
			if isBody := field == 3; isBody {
				v.current[word.slot-1].count++
			}
		}
	}
	for _, tallied := range v.current {
		word := &v.words[tallied.number]
		word.slot, word.holders, word.uses = 0, word.holders+1, word.uses+int32(tallied.count)
	}
	return slices.Clone(v.current)
}

var countPoints = func() (points [256]int32) {
	for count := range points {
		points[count] = int32(perLogCount * math.Log1p(float64(count)))
	}
	return points
}()

// best returns the top keywords. Among equals, the word that came first wins.
func (v *vocabulary) best(tallies []tally) []string {
	type scored struct {
		word   string
		points int32
	}
	top := make([]scored, 0, mostKeywords+1)
	for _, tallied := range tallies {
		word := &v.words[tallied.number]
		if word.isCommon && tallied.place < inName {
			continue
		}
		count := int32(tallied.count)
		points := word.points + int32(tallied.place) + countPoints[min(int(count), len(countPoints)-1)] + allOwn*count/max(1, word.uses)
		at := len(top)
		for at > 0 && top[at-1].points < points {
			at--
		}
		if at < mostKeywords {
			top = slices.Insert(top, at, scored{word.text, points})[:min(len(top)+1, mostKeywords)]
		}
	}
	keywords := make([]string, len(top))
	for i, word := range top {
		keywords[i] = word.word
	}
	return keywords
}
