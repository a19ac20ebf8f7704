package words

import (
	"math/bits"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/ascii"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// This file is the fast tokeniser, which takes about 30% off the time to index a large store.
// It describes 64 bytes of text as bit masks, and finds words in those with no branch for each byte.
// It decides only plain ASCII words, and leaves every other word to the plain tokeniser, next.

const (
	blockSize = 64
	eachByte  = 0x0101010101010101
	highBits  = 0x80 * eachByte
	caseBits  = 0x20 * eachByte
)

// A block describes 64 bytes of text. In each mask, bit i stands for byte i.
type block struct {
	letters, digits uint64
	// other marks the bytes that are not ASCII.
	other uint64
	// caseBit marks the bytes that would be in lower case if they were letters.
	caseBit uint64
}

// blockAt classifies the bytes at the start of text. Past its end, no bit is set.
func blockAt(text string) block {
	if len(text) < blockSize {
		return shortBlock(text)
	}
	// Each chunk of eight bytes puts its flags into one bit of every byte of a mask.
	// One transposition then puts all 64 flags in order.
	var b block
	for i := range 8 {
		chunk := textfile.Load8(text[8*i:])
		low, asciiBits := chunk&^highBits, ^chunk&highBits
		b.letters = b.letters>>1 | between(low|caseBits, 'a', 'z')&asciiBits
		b.digits = b.digits>>1 | between(low, '0', '9')&asciiBits
		b.other = b.other>>1 | chunk&highBits
		b.caseBit = b.caseBit>>1 | chunk<<2&highBits
	}
	return block{
		letters: transpose(b.letters),
		digits:  transpose(b.digits),
		other:   transpose(b.other),
		caseBit: transpose(b.caseBit),
	}
}

// shortBlock classifies fewer than 64 bytes, one at a time.
func shortBlock(text string) block {
	var b block
	for i := range len(text) {
		c, bit := text[i], uint64(1)<<i
		b.other |= uint64(c>>7) << i
		b.caseBit |= uint64(c>>5&1) << i
		if ascii.IsDigit(c) {
			b.digits |= bit
		} else if asciiWord[c] {
			b.letters |= bit
		}
	}
	return b
}

// between sets the high bit of each 7-bit byte that lies in a range.
func between(chunk, first, last uint64) uint64 {
	return (chunk + (0x80-first)*eachByte) &^ (chunk + (0x7f-last)*eachByte)
}

// transpose mirrors a square of 8 by 8 bits in its diagonal.
func transpose(x uint64) uint64 {
	swapped := (x ^ x>>7) & 0x00aa00aa00aa00aa
	x ^= swapped ^ swapped<<7
	swapped = (x ^ x>>14) & 0x0000cccc0000cccc
	x ^= swapped ^ swapped<<14
	swapped = (x ^ x>>28) & 0x00000000f0f0f0f0
	return x ^ swapped ^ swapped<<28
}

// head returns the first eight bytes of the text from start to end, with zeros after the end.
func head(text string, start, end int) (chunk uint64) {
	if start+8 <= len(text) {
		return textfile.Load8(text[start:]) & (1<<(8*uint(end-start)) - 1)
	}
	for i := end - 1; i >= start; i-- {
		chunk = chunk<<8 | uint64(text[i])
	}
	return chunk
}

// Bounds is the place of a word in its text.
type Bounds struct{ Start, End int32 }

// AppendBounds adds the places of the words that [Split] would yield. It is several times as fast.
func AppendBounds(found []Bounds, text string) []Bounds {
	for base := 0; base < len(text); {
		b := blockAt(text[base:])
		decided := b.decidedBytes(text[base:])

		// A word starts at a bit with none before it, and ends after a bit with none behind it.
		inWord := b.letters | b.digits
		starts := inWord &^ (inWord << 1)
		ends := (inWord << 1) &^ inWord & (1<<decided - 1)
		for ends != 0 {
			start, end := base+bits.TrailingZeros64(starts), base+bits.TrailingZeros64(ends)
			found = append(found, Bounds{Start: int32(start), End: int32(end)})
			starts &= starts - 1 // drops the lowest bit
			ends &= ends - 1
		}

		// The next block starts at the first word that is left. If the only doubt was the end of
		// this block, that block can decide the word, unless the word fills it.
		nextWord := bits.TrailingZeros64(starts)
		base += min(decided, nextWord)
		nextBlockDecides := decided == blockSize-1 && nextWord > 0
		if base < len(text) && !nextBlockDecides {
			found, base = appendPlainly(found, text, base)
		}
	}
	return found
}

// decidedBytes returns how many bytes of the block come before the first that the masks cannot judge:
// one that is not ASCII, the dot of a version such as 1.20, or the last, whose word may go on.
func (b block) decidedBytes(text string) int {
	const lastByte = 1 << (blockSize - 1)
	doubtful := b.other | lastByte
	betweenDigits := (b.digits << 1) & (b.digits>>1 | lastByte) &^ (b.letters | b.digits)
	for ; betweenDigits != 0; betweenDigits &= betweenDigits - 1 {
		at := bits.TrailingZeros64(betweenDigits)
		if at < len(text) && text[at] == '.' {
			doubtful |= 1 << at
		}
	}
	return bits.TrailingZeros64(doubtful)
}

// appendPlainly adds one word with the plain tokeniser, and further ones while the text is not ASCII.
// It also returns the offset at which it stopped.
func appendPlainly(found []Bounds, text string, from int) ([]Bounds, int) {
	for {
		start, end := next(text, from)
		if start < end {
			found = append(found, Bounds{Start: int32(start), End: int32(end)})
		}
		if end == len(text) || text[end] < utf8.RuneSelf {
			return found, end
		}
		from = end
	}
}
