// Package words splits text into words, for keywords, routing, duplicates and suggestions.
//
// [Split] is the plain tokeniser, and defines what a word is. [AppendBounds], [Numbering] and [Sieve]
// are faster ways to do the same, and a property test holds each of them equal to it.
package words

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/claude-memories/claude-memories/internal/ascii"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// A script is a class of characters. A word ends where the class changes.
type script uint8

const (
	noWord script = iota
	spaced        // any alphabet that sets its words apart, and digits
	han
	hiragana
	katakana
	hangul
	southeastAsian
	mark // belongs to the character before it
)

// isUnspaced reports whether a script writes no spaces between words, or joins its particles to them.
func (s script) isUnspaced() bool { return s > spaced }

// hanParticles are the Chinese function words that are hardly ever part of another word. They stand in for spaces.
const hanParticles = "的了个吗呢吧啊呀么这那我你您他她它们很是把"

func scriptOf(r rune) script {
	switch {
	case r < utf8.RuneSelf:
		if asciiWord[r] {
			return spaced
		}
		return noWord
	case r >= 0x2000 && r < 0x2c00: // punctuation, arrows and symbols, the commonest case in English
		return noWord
	case unicode.Is(unicode.Han, r):
		if strings.ContainsRune(hanParticles, r) {
			return noWord
		}
		return han
	case unicode.Is(unicode.Hiragana, r):
		return hiragana
	case unicode.Is(unicode.Katakana, r) || strings.ContainsRune("ーｰﾞﾟ", r):
		return katakana
	case unicode.Is(unicode.Hangul, r):
		return hangul
	case unicode.IsMark(r):
		return mark
	case !unicode.IsLetter(r) && !unicode.IsDigit(r):
		return noWord
	case unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return southeastAsian
	}
	return spaced
}

func scriptOfWord(word string) script {
	r, _ := utf8.DecodeRuneInString(word)
	return scriptOf(r)
}

var asciiWord = func() (table [256]bool) {
	for c := range utf8.RuneSelf {
		table[c] = ascii.IsAlphanumeric(byte(c))
	}
	return table
}()

// Split yields the offset and text of each word, as it is written. A word is a
// run of letters and digits of one script; a version such as 1.20.5 is one word.
func Split(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start, end := next(text, 0); start < end; start, end = next(text, end) {
			if !yield(start, text[start:end]) {
				return
			}
		}
	}
}

// next returns the bounds of the first word at or after from. They are equal if no word is left.
func next(text string, from int) (start, end int) {
	for start = from; start < len(text); {
		c := text[start]
		if asciiWord[c] {
			return start, endOfASCIIWord(text, start+1)
		}
		if c < utf8.RuneSelf {
			start++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[start:])
		if class := scriptOf(r); class != noWord && class != mark {
			return start, endOfWord(text, start+size, class)
		}
		start += size
	}
	return start, start
}

// endOfASCIIWord is a faster endOfWord, for a word that starts with an ASCII letter or digit.
func endOfASCIIWord(text string, end int) int {
	for end < len(text) && asciiWord[text[end]] {
		end++
	}
	if end == len(text) {
		return end
	}
	mayGoOn := text[end] == '.' || text[end] >= utf8.RuneSelf
	if mayGoOn {
		return endOfWord(text, end, spaced)
	}
	return end
}

func endOfWord(text string, end int, class script) int {
	for end < len(text) {
		r, size := utf8.DecodeRuneInString(text[end:])
		inVersion := r == '.' && ascii.IsDigit(text[end-1]) && end+1 < len(text) && ascii.IsDigit(text[end+1])
		if found := scriptOf(r); found != class && found != mark && !inVersion {
			break
		}
		end += size
	}
	return end
}

// Fold returns word in lower case and in one Unicode form.
func Fold(word string) string {
	if !IsASCII(word) {
		word = norm.NFKC.String(word)
	}
	return strings.ToLower(word)
}

// IsASCII reports whether text holds only ASCII.
func IsASCII(text string) bool {
	var seen uint64
	for ; len(text) >= 8; text = text[8:] {
		seen |= textfile.Load8(text)
	}
	for i := range len(text) {
		seen |= uint64(text[i])
	}
	return seen&highBits == 0
}

// IsUnspaced reports whether a word is in a script that has no spaces between
// words, or glues its particles on, so that it may be a whole phrase.
func IsUnspaced(word string) bool {
	return scriptOfWord(word).isUnspaced()
}

// StripAccents removes the accents from Latin letters, and keeps other scripts whole.
func StripAccents(text string) string {
	if IsASCII(text) {
		return text
	}
	var bare strings.Builder
	afterLatin := false
	for _, r := range norm.NFD.String(text) {
		if !unicode.Is(unicode.Mn, r) {
			afterLatin = r < utf8.RuneSelf
		} else if afterLatin {
			continue
		}
		bare.WriteRune(r)
	}
	return norm.NFC.String(bare.String())
}

// CountDigits returns the number of ASCII digits in word.
func CountDigits(word string) int {
	digits := 0
	for i := range len(word) {
		if ascii.IsDigit(word[i]) {
			digits++
		}
	}
	return digits
}

// IsSpacedLetter reports whether r is a letter or digit of a script that puts spaces between its words.
func IsSpacedLetter(r rune) bool {
	return scriptOf(r) == spaced
}
