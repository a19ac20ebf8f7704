package words

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/ascii"
)

// longestWord is past any real word; what is longer is a hash or an encoded blob.
const longestWord = 64

// Parts yields the folded pieces by which a word from Split can be found:
// the word itself, and then the halves of retryBudget or the 1.20 of 1.20.5.
// In a script without spaces, they are its overlapping runs of characters.
func Parts(word string) iter.Seq[string] {
	return func(yield func(string) bool) {
		switch scriptOfWord(word) {
		case hiragana: // grammar, nearly always
		case spaced:
			if len(word) <= longestWord && yield(Fold(word)) {
				identifierParts(word, yield)
			}
		case katakana, southeastAsian: // these spell sounds, so a pair says too little
			characterRuns(Fold(word), 3, yield)
		case hangul:
			characterRuns(withoutEnding(Fold(word)), 2, yield)
		default:
			characterRuns(Fold(word), 2, yield)
		}
	}
}

// characterRuns yields every run of length characters in a phrase, or the whole phrase if it is shorter.
func characterRuns(phrase string, length int, yield func(string) bool) {
	start, characters := 0, 0
	for end := range phrase {
		characters++
		if characters <= length {
			continue
		}
		if !yield(phrase[start:end]) {
			return
		}
		_, size := utf8.DecodeRuneInString(phrase[start:])
		start += size
	}
	yield(phrase[start:])
}

// withoutEnding removes a Korean particle or verb ending, where two syllables are left.
func withoutEnding(word string) string {
	const syllable = len("가")
	for size := 3 * syllable; size > 0; size -= syllable {
		if stem := len(word) - size; stem >= 2*syllable && koreanEndings.has(word[stem:]) {
			return word[:stem]
		}
	}
	return word
}

// identifierParts yields the pieces of a word such as retryBudget or v1.20.5, and nothing for a plain word.
func identifierParts(word string, yield func(string) bool) {
	start := 0
	for i := 1; i < len(word); i++ {
		if startsPart(word, i) {
			if !yield(Fold(word[start:i])) {
				return
			}
			start = i
		}
	}
	if start > 0 && !yield(Fold(word[start:])) {
		return
	}
	if last := word[start:]; strings.Count(last, ".") > 1 {
		yield(last[:strings.LastIndexByte(last, '.')])
	}
}

// startsPart reports whether a new piece of an identifier starts at byte i.
func startsPart(word string, i int) bool {
	before, here := word[i-1], word[i]
	switch {
	case before == '.' || here == '.':
		return false
	case ascii.IsDigit(before) != ascii.IsDigit(here):
		return true
	case ascii.IsLower(before):
		return ascii.IsUpper(here)
	}
	// The S of HTTPServer, but not the L of URLs.
	isLowerCaseNext := i+2 < len(word) && ascii.IsLower(word[i+1]) && ascii.IsLower(word[i+2])
	return ascii.IsUpper(before) && ascii.IsUpper(here) && isLowerCaseNext
}

// Hasher turns words into hashes. The zero value is ready for use.
type Hasher struct {
	bounds []Bounds
}

// Append adds a hash of each word of text, whatever its case. In a script
// without spaces, each of a phrase's Parts counts as a word.
func (h *Hasher) Append(hashes []uint64, text string) []uint64 {
	h.bounds = AppendBounds(h.bounds[:0], text)
	for _, word := range h.bounds {
		if text[word.Start] < utf8.RuneSelf {
			hashes = append(hashes, hash(text, int(word.Start), int(word.End)))
			continue
		}
		for _, part := range slices.Collect(Parts(text[word.Start:word.End])) {
			hashes = append(hashes, hash(part, 0, len(part)))
		}
	}
	return hashes
}

// hash mixes a word eight bytes at a time, with its ASCII letters in lower case.
func hash(text string, start, end int) (sum uint64) {
	const odd = 0x9e3779b97f4a7c15
	for ; start < end; start += 8 {
		chunk := head(text, start, end)
		// An ASCII letter has bit 6 set and bit 7 clear. Shifted onto bit 5, that lowers it.
		lowered := chunk | ((chunk >> 1) &^ (chunk >> 2) & caseBits)
		sum = (bits.RotateLeft64(sum, 23) ^ lowered) * odd
	}
	return sum
}
