package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/french"
	"github.com/kljensen/snowball/russian"
	"github.com/kljensen/snowball/spanish"
)

// Language decides how words in the Latin alphabet are read. Other scripts
// need no telling apart, and English mixes into every store.
type Language uint8

// The languages that have their own stop words.
const (
	English Language = iota
	Portuguese
	Spanish
	French
	German
)

// Detect returns the language of a sample, or English if the sample does not show it.
func Detect(sample string) Language {
	return DetectOr(sample, English)
}

// DetectOr returns the language whose stop words are commonest in a sample.
// It returns fallback if the sample has too few stop words of any language.
func DetectOr(sample string, fallback Language) Language {
	var stopWords [German + 1]int
	allWords := 0
	for _, word := range Split(sample) {
		word = Fold(word)
		allWords++
		for language := range stopWords {
			if len(word) > 1 && Language(language).hasStopWord(word) {
				stopWords[language]++
			}
		}
	}
	// In real prose, far more than one word in twenty is a stop word.
	most := slices.Max(stopWords[:])
	if most > 1 && most*20 > allWords {
		return Language(slices.Index(stopWords[:], most))
	}
	return fallback
}

// IsStop reports whether a folded word carries no meaning of its own.
// Every use of stop words goes through it.
func (l Language) IsStop(word string) bool {
	r, size := utf8.DecodeRuneInString(word)
	switch class := scriptOf(r); {
	case class.isUnspaced():
		return class == hiragana || eastAsianStops.has(word)
	case size == len(word): // a single character
		return !unicode.IsDigit(r)
	case unicode.Is(unicode.Cyrillic, r):
		word = strings.ReplaceAll(word, "ё", "е")
		return russian.IsStopWord(word) || russianStops.has(word)
	}
	if English.hasStopWord(word) { // English mixes into every store
		return true
	}
	return l != English && l.hasStopWord(word)
}

func (l Language) hasStopWord(word string) bool {
	switch l {
	case Portuguese:
		return portugueseStops.has(StripAccents(word))
	case Spanish:
		return spanish.IsStopWord(word)
	case French:
		return french.IsStopWord(word)
	case German:
		return germanStops.has(word)
	default:
		return english.IsStopWord(word) || englishStops.has(word)
	}
}

// Stem reduces a folded word to what its inflections share.
func (l Language) Stem(word string) string {
	r, _ := utf8.DecodeRuneInString(word)
	switch {
	case len(word) > longestWord || scriptOf(r) != spaced || strings.ContainsAny(word, "0123456789"):
		return word
	case unicode.Is(unicode.Cyrillic, r):
		return russian.Stem(strings.ReplaceAll(word, "ё", "е"), true)
	}
	word = StripAccents(word)
	if l == English && IsASCII(word) {
		return english.Stem(word, true)
	}
	return withoutSuffix(word)
}

// endings are those of Portuguese, Spanish, French and German, and of the English that mixes in.
// Longer ones come first, because the first that fits is removed.
var endings = strings.Fields(`
	aciones amentos amento acoes acion acao mente tions tion ungen ando endo indo ados adas idos idas aram
	ung ado ada ido ida ing ens oes ao em en ar er ir ou am ed es as os a e o s`)

// withoutSuffix is the stemmer for the other languages of the Latin alphabet.
func withoutSuffix(word string) string {
	const shortestStem = 4
	for _, ending := range endings {
		if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) >= shortestStem {
			return stem
		}
	}
	return word
}
