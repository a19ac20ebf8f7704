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

// Detect returns the language whose stop words are commonest in sample.
func Detect(sample string) Language {
	var votes [German + 1]int
	total := 0
	for _, word := range Split(sample) {
		word = Fold(word)
		total++
		for language := range votes {
			if len(word) > 1 && Language(language).hasStopWord(word) {
				votes[language]++
			}
		}
	}
	// In real prose far more than one word in twenty is a stop word.
	if most := slices.Max(votes[:]); most > 1 && most*20 > total {
		return Language(slices.Index(votes[:], most))
	}
	return English
}

// IsStop reports whether a folded word carries no meaning of its own.
// Every use of stop words goes through it.
func (l Language) IsStop(word string) bool {
	r, size := utf8.DecodeRuneInString(word)
	switch class := scriptOf(r); {
	case class > spaced:
		return class == hiragana || eastAsianStops.has(word)
	case size == len(word):
		return !unicode.IsDigit(r)
	case unicode.Is(unicode.Cyrillic, r):
		word = strings.ReplaceAll(word, "ё", "е")
		return russian.IsStopWord(word) || russianStops.has(word)
	}
	return English.hasStopWord(word) || l != English && l.hasStopWord(word)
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

// endings are those of Portuguese, Spanish, French and German, and of the English that mixes in. Longer ones come first.
var endings = strings.Fields(`aciones amentos amento acoes acion acao mente tions tion ungen ando endo indo ados adas idos idas aram ung ado ada ido ida
	ing ens oes ao em en ar er ir ou am ed es as os a e o s`)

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
