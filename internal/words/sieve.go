package words

import (
	"iter"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// Sieve finds the words that may have one of a few stems, so that a search
// spends next to nothing on the others. The zero value passes no ASCII word.
type Sieve struct {
	// thirds has, for the first two characters of a prefix, a bit for each third one.
	thirds   [1 << 10]uint32
	prefixes []string
}

// Add lets through the words that may have a stem.
func (s *Sieve) Add(stem string) {
	prefix := stemPrefix(stem)
	s.prefixes = append(s.prefixes, prefix)
	first := int(prefix[0]&31) << 5
	switch len(prefix) {
	case 1:
		for second := range 32 {
			s.thirds[first|second] = ^uint32(0)
		}
	case 2:
		s.thirds[first|int(prefix[1]&31)] = ^uint32(0)
	default:
		s.thirds[first|int(prefix[1]&31)] |= 1 << (prefix[2] & 31)
	}
}

// stemPrefix returns what every ASCII word with a stem starts with: a stemmer can change the last letter.
func stemPrefix(stem string) string {
	if last := len(stem) - 1; last >= 2 && strings.IndexByte("eil", stem[last]) >= 0 {
		return stem[:last]
	}
	return stem
}

// Passes reports whether a folded word may have one of the stems.
func (s *Sieve) Passes(word string) bool {
	for _, prefix := range s.prefixes {
		if prefix[0] == word[0] && strings.HasPrefix(word, prefix) {
			return true
		}
	}
	return !IsASCII(word)
}

// Words is Split without most of the words of which no part Passes.
func (s *Sieve) Words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		done := 0
		for base := 0; base < len(text); base = max(base+blockSize, done) {
			b := blockAt(text[base:])
			// A part starts at a capital, or where a run of letters or of digits does.
			starts := b.letters&^(b.letters<<1&b.caseBit) | b.digits&^(b.digits<<1) | b.other
			for starts = s.mayStart(text[base:], starts); starts != 0; starts &= starts - 1 {
				at := base + bits.TrailingZeros64(starts)
				if at < done || !s.starts(text[at:]) {
					continue
				}
				for from := startOfRun(text, done, at); done <= at; from = done {
					var start int
					if start, done = next(text, from); start < done && !yield(start, text[start:done]) {
						return
					}
				}
			}
		}
	}
}

// mayStart keeps the places at which the first three characters of a prefix stand, and those that are not ASCII.
func (s *Sieve) mayStart(text string, places uint64) (kept uint64) {
	if len(text) < blockSize+2 {
		return places
	}
	for text = text[:blockSize+2]; places != 0; places &= places - 1 {
		at := bits.TrailingZeros64(places) % blockSize
		first, second, third := text[at], text[at+1], text[at+2]
		kept |= uint64(s.thirds[int(first&31)<<5|int(second&31)]>>(third&31)&1|uint32(first>>7)) << at
	}
	return kept
}

// starts reports whether text starts with a prefix in any case, or is not ASCII.
func (s *Sieve) starts(text string) bool {
	if first := text[0]; first >= utf8.RuneSelf {
		return utf8.RuneStart(first) && (first != 0xe2 || text[min(1, len(text)-1)] >= 0xb0) // U+2000 to U+2BFF are punctuation and symbols
	}
	for _, prefix := range s.prefixes {
		matched := 0
		for matched < len(prefix) && matched < len(text) && text[matched]|0x20 == prefix[matched] {
			matched++
		}
		if matched == len(prefix) {
			return true
		}
	}
	return false
}

// startOfRun goes back to where no word can have begun earlier.
func startOfRun(text string, floor, at int) int {
	for at > floor && (asciiWord[text[at-1]] || text[at-1] == '.' || text[at-1] >= utf8.RuneSelf) {
		at--
	}
	return at
}
