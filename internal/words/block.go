package words

import (
	"math/bits"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// The inner loops of indexing and routing work on bit masks of 64 bytes, with
// no branch for each byte. They handle ASCII, and leave the rest to next.

const (
	blockSize = 64
	eachByte  = 0x0101010101010101
	highBits  = 0x80 * eachByte
	caseBits  = 0x20 * eachByte
)

// A block has a bit for each of 64 bytes.
type block struct {
	letters, digits uint64
	// other marks the bytes that are not ASCII, and caseBit those that would be in lower case if they were letters.
	other, caseBit uint64
}

// blockAt classifies the bytes at the start of text. Past its end, no bit is set.
func blockAt(text string) (b block) {
	if len(text) < blockSize {
		for i := range len(text) {
			c, bit := text[i], uint64(1)<<i
			b.other |= uint64(c>>7) << i
			b.caseBit |= uint64(c>>5&1) << i
			if isDigit(c) {
				b.digits |= bit
			} else if asciiWord[c] {
				b.letters |= bit
			}
		}
		return b
	}
	// Each chunk's flags go into one bit of every byte, and one transposition then puts them in order.
	for i := range 8 {
		chunk := textfile.Load8(text[8*i:])
		low, ascii := chunk&^highBits, ^chunk&highBits
		b.letters = b.letters>>1 | between(low|caseBits, 'a', 'z')&ascii
		b.digits = b.digits>>1 | between(low, '0', '9')&ascii
		b.other = b.other>>1 | chunk&highBits
		b.caseBit = b.caseBit>>1 | chunk<<2&highBits
	}
	return block{transpose(b.letters), transpose(b.digits), transpose(b.other), transpose(b.caseBit)}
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

// AppendBounds adds the places of the words that Split would yield. It is several times as fast.
func AppendBounds(found []Bounds, text string) []Bounds {
	for base := 0; base < len(text); {
		b := blockAt(text[base:])
		inWord := b.letters | b.digits
		// The masks cannot judge the block's last word, a word near other characters, or one that may be a version.
		doubt := b.other | 1<<(blockSize-1)
		for between := b.digits << 1 & (b.digits>>1 | 1<<(blockSize-1)) &^ inWord; between != 0; between &= between - 1 {
			if at := bits.TrailingZeros64(between); base+at < len(text) && text[base+at] == '.' {
				doubt |= 1 << at
			}
		}
		sure := bits.TrailingZeros64(doubt)
		starts, ends := inWord&^(inWord<<1), inWord<<1&^inWord&(1<<sure-1)
		for ; ends != 0; starts, ends = starts&(starts-1), ends&(ends-1) {
			found = append(found, Bounds{int32(base + bits.TrailingZeros64(starts)), int32(base + bits.TrailingZeros64(ends))})
		}
		resume := base + min(sure, bits.TrailingZeros64(starts))
		if base = resume; resume >= len(text) || sure == blockSize-1 && bits.TrailingZeros64(starts) > 0 {
			continue
		}
		for more := true; more; more = base < len(text) && text[base] >= 0x80 {
			start, end := next(text, base)
			if start < end {
				found = append(found, Bounds{int32(start), int32(end)})
			}
			base = end
		}
	}
	return found
}
