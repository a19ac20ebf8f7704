package words

import (
	"iter"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// Sieve finds the words of a text that may have one of a few stems, so that a search stems
// few others. It never loses a word that has one of the stems. The zero value passes no ASCII word.
type Sieve struct {
	// prefixes holds the ways in which a word with one of the stems can start.
	prefixes []string
	// thirds is a quick first test. It is indexed by the first two characters of a prefix, and
	// has a bit for each third character. Five bits of a character are used, which ignores case.
	thirds [1 << 10]uint32
}

// Add lets through the words that may have a stem.
func (s *Sieve) Add(stem string) {
	s.addPrefix(sharedPrefix(stem))
	// In the shortest words, the English stemmer turns a y into an i: "dying" has the stem "die".
	if ending := stem[1:]; ending == "i" || ending == "ie" {
		s.addPrefix(stem[:1] + "y")
	}
}

func (s *Sieve) addPrefix(prefix string) {
	const anyThird = ^uint32(0)
	s.prefixes = append(s.prefixes, prefix)
	first := int(prefix[0]&31) << 5
	switch len(prefix) {
	case 1:
		for second := range 32 {
			s.thirds[first|second] = anyThird
		}
	case 2:
		s.thirds[first|int(prefix[1]&31)] = anyThird
	default:
		s.thirds[first|int(prefix[1]&31)] |= 1 << (prefix[2] & 31)
	}
}

// sharedPrefix returns a stem without a last letter that the stemmer may have put there:
// "retri" is the stem of "retry", and "hope" of "hoping".
func sharedPrefix(stem string) string {
	if last := len(stem) - 1; last >= 2 && strings.IndexByte("eily", stem[last]) >= 0 {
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

// Words yields the words of [Split] that have a part which passes the sieve, and a few others.
func (s *Sieve) Words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		done := 0 // every word before this offset has been yielded or passed over
		for base := 0; base < len(text); base = max(base+blockSize, done) {
			for places := s.placesToTry(text[base:]); places != 0; places &= places - 1 {
				at := base + bits.TrailingZeros64(places)
				if at < done || !s.starts(text[at:]) {
					continue
				}
				var goOn bool
				done, goOn = yieldThrough(text, startOfRun(text, done, at), at, yield)
				if !goOn {
					return
				}
			}
		}
	}
}

// yieldThrough yields the words from one offset up to the word that covers another, and returns where that ends.
func yieldThrough(text string, from, through int, yield func(int, string) bool) (end int, goOn bool) {
	for from <= through {
		start, end := next(text, from)
		if start < end && !yield(start, text[start:end]) {
			return end, false
		}
		from = end
	}
	return from, true
}

// placesToTry returns a mask of the places in the first block of text where a wanted part of a word may start.
func (s *Sieve) placesToTry(text string) uint64 {
	b := blockAt(text)
	// A part starts at a capital, or where a run of letters or of digits does.
	continuesLetters := (b.letters << 1) & b.caseBit
	return s.mayStart(text, b.letters&^continuesLetters|b.digits&^(b.digits<<1)|b.other)
}

// mayStart keeps the places at which the first three characters of a prefix stand, and those that are not ASCII.
func (s *Sieve) mayStart(text string, places uint64) (kept uint64) {
	if len(text) < blockSize+2 {
		return places
	}
	for text = text[:blockSize+2]; places != 0; places &= places - 1 {
		at := bits.TrailingZeros64(places) % blockSize
		first, second, third := text[at], text[at+1], text[at+2]
		hasPrefix := s.thirds[int(first&31)<<5|int(second&31)] >> (third & 31) & 1
		isNotASCII := uint32(first >> 7)
		kept |= uint64(hasPrefix|isNotASCII) << at
	}
	return kept
}

// starts reports whether text starts with a prefix in any case, or is not ASCII.
func (s *Sieve) starts(text string) bool {
	if first := text[0]; first >= utf8.RuneSelf {
		isSymbol := first == 0xe2 && text[min(1, len(text)-1)] < 0xb0 // U+2000 to U+2BFF
		return utf8.RuneStart(first) && !isSymbol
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

// startOfRun goes back from at to a character that no word can contain, but not past floor.
func startOfRun(text string, floor, at int) int {
	for ; at > floor; at-- {
		before := text[at-1]
		mayBeInWord := asciiWord[before] || before == '.' || before >= utf8.RuneSelf
		if !mayBeInWord {
			break
		}
	}
	return at
}
