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

// What a word gains by its place, beside the logarithm of its count in the body.
const (
	nameWeight        = 3
	descriptionWeight = 2
	headingWeight     = 0.5
)

// extractKeywords picks for each text the words that are prominent in it and rare in the others.
func extractKeywords(texts []topictext.Text) [][]string {
	language := topictext.Language(texts)
	type weighed struct {
		by    *vocabulary
		words []weightedWord
	}
	all := make([]weighed, len(texts))
	vocabularies := parallel.EachWith(len(texts),
		func() *vocabulary { return newVocabulary(language) },
		func(own *vocabulary, i int) { all[i] = weighed{own, own.weigh(texts[i])} })

	holders := make(map[string]int32, len(vocabularies[0].words))
	for _, own := range vocabularies {
		for _, word := range own.words {
			holders[word.text] += word.holders
		}
	}
	for _, own := range vocabularies {
		for i := range own.words {
			word := &own.words[i]
			word.worth *= float32(math.Log(1 + float64(len(texts))/float64(holders[word.text])))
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
	// current lists the words of the text that is being weighed.
	current []int32
}

const notAKeyword = -1

type candidate struct {
	text    string
	worth   float32
	holders int32
	// count and place belong to the text that is being weighed.
	count int32
	place float32
}

type weightedWord struct {
	number int32
	weight float32
}

func newVocabulary(language words.Language) *vocabulary {
	return &vocabulary{language: language, numbers: map[string]int32{}}
}

func (v *vocabulary) number(written string) int32 {
	number, known := v.numbers[written]
	if known {
		return number
	}
	folded := words.Fold(written)
	if number, known = v.numbers[folded]; !known {
		number = notAKeyword
		if worth := v.worth(folded); worth > 0 {
			number = int32(len(v.words))
			v.words = append(v.words, candidate{text: folded, worth: worth})
		}
		v.numbers[folded] = number
	}
	v.numbers[written] = number
	return number
}

// worth says how good a keyword a word can be, wherever it stands.
func (v *vocabulary) worth(word string) float32 {
	const longestWord, longestPhrase = 30, 8
	length := utf8.RuneCountInString(word)
	digits := length - utf8.RuneCountInString(strings.Map(dropDigit, word))
	switch {
	case length < 2 || length > longestWord || v.language.IsStop(word) || words.IsUnspaced(word) && length > longestPhrase:
		return 0
	case digits == length || strings.Contains(word, ".") || digits > 3 && length > 6: // a number or a hash
		return 0
	case words.IsCommon(word):
		return 0.25
	case !words.IsASCII(word): // the kernel cannot match it
		return 0.6
	case length == 2 || word[0] <= '9':
		return 0.6
	}
	return 1
}

func dropDigit(r rune) rune {
	if '0' <= r && r <= '9' {
		return -1
	}
	return r
}

func (v *vocabulary) weigh(text topictext.Text) []weightedWord {
	// What a topic is about shows long before this.
	const longestField = 256 << 10
	v.current = v.current[:0]
	for _, field := range [...]struct {
		text  string
		place float32
	}{{text.Name, nameWeight}, {text.Description, descriptionWeight}, {text.Headings, headingWeight}, {text.Body, 0}} {
		for offset, written := range words.Split(field.text) {
			if offset > longestField {
				break
			}
			number := v.number(written)
			if number == notAKeyword {
				continue
			}
			word := &v.words[number]
			if word.count == 0 {
				v.current, word.place = append(v.current, number), field.place
			}
			word.count++
		}
	}
	weighted := make([]weightedWord, len(v.current))
	for i, number := range v.current {
		word := &v.words[number]
		weighted[i] = weightedWord{number, word.place + 1}
		if word.count > 1 {
			weighted[i].weight += float32(math.Log(float64(word.count)))
		}
		word.count = 0
		word.holders++
	}
	return weighted
}

// best returns the top keywords. Among equals, the word that came first wins.
func (v *vocabulary) best(weighted []weightedWord) []string {
	top := make([]weightedWord, 0, mostKeywords+1)
	for _, word := range weighted {
		word.weight *= v.words[word.number].worth
		at := len(top)
		for at > 0 && top[at-1].weight < word.weight {
			at--
		}
		if at < mostKeywords {
			top = slices.Insert(top, at, word)[:min(len(top)+1, mostKeywords)]
		}
	}
	keywords := make([]string, len(top))
	for i, word := range top {
		keywords[i] = v.words[word.number].text
	}
	return keywords
}
