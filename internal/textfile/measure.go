package textfile

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Units returns the length of valid UTF-8 in UTF-16 units. That is how JavaScript counts
// characters, and so how Claude Code and the ai-loadout kernel do.
func Units(text string) int {
	// Start with one unit for each byte. A byte that starts with the bits 10 continues a character, and adds
	// none. A byte that starts with 1111 opens a character that takes two units, and adds one more.
	const topBits = 0x8080808080808080
	units := len(text)
	for ; len(text) >= 8; text = text[8:] {
		chunk := Load8(text)
		if chunk&topBits == 0 {
			continue
		}
		continuations := chunk &^ (chunk << 1) & topBits
		pairStarts := chunk & (chunk << 1) & (chunk << 2) & (chunk << 3) & topBits
		units += bits.OnesCount64(pairStarts) - bits.OnesCount64(continuations)
	}
	for i := range len(text) {
		if c := text[i]; c >= 0xf0 {
			units++
		} else if !utf8.RuneStart(c) {
			units--
		}
	}
	return units
}

// Load8 returns the first eight bytes of text as one number, for loops that
// test eight at a time. The compiler makes it one instruction.
func Load8(text string) uint64 {
	_ = text[7]
	return uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
}

// SkipPrintableASCII returns text without a start that is all printable ASCII, which spares a caller
// from decoding it. It skips eight bytes at a time, so the result may still start with such characters.
func SkipPrintableASCII(text string) string {
	const eachByte = 0x0101010101010101
	const topBits = 0x80 * eachByte
	for ; len(text) >= 8; text = text[8:] {
		// A byte's top bit is set by the subtraction if it is below " ", and by the addition if it is above "~".
		chunk := Load8(text)
		if (chunk|(chunk-' '*eachByte)|(chunk+eachByte))&topBits != 0 {
			break
		}
	}
	return text
}

// Tokens estimates what text costs a model to read, as the kernel does: one token for four characters.
func Tokens(text string) int {
	return (Units(text) + 3) / 4
}

// Lines counts lines as the kernel does: line feeds, plus one.
func Lines(text string) int {
	return strings.Count(text, "\n") + 1
}

// OneLine joins the words of text with single spaces.
func OneLine(text string) string {
	if isOneLine(text) {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

// isOneLine reports whether the only white space in text is single spaces between words.
func isOneLine(text string) bool {
	if strings.HasPrefix(text, " ") || strings.HasSuffix(text, " ") || strings.Contains(text, "  ") {
		return false
	}
	for _, r := range SkipPrintableASCII(text) {
		isPrintableASCII := ' ' <= r && r <= '~'
		if !isPrintableASCII && unicode.IsSpace(r) {
			return false
		}
	}
	return true
}

// Shorten cuts one line of text to at most limit UTF-16 units, between words
// where it can, and marks the cut with an ellipsis.
func Shorten(text string, limit int) string {
	if len(text) <= limit || Units(text) <= limit {
		return text
	}
	const ellipsisUnits = 1
	end, units := 0, ellipsisUnits
	for i, r := range text {
		end = i
		units += utf16.RuneLen(r)
		if units > limit {
			break
		}
	}
	head := text[:end]
	if text[end] != ' ' {
		// Go back to the last gap between words, unless that loses most of the text, as it can in Chinese.
		if gap := strings.LastIndexAny(head, " ，。、；"); gap > len(head)/3 {
			head = head[:gap]
		}
	}
	return strings.TrimRight(head, " ,;:—–-(") + "…"
}

// Head returns at most the first size bytes of text, in whole characters.
func Head(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size]
}

// Tail returns at most the last size bytes of text, without any bytes that are not whole characters.
func Tail(text string, size int) string {
	return strings.ToValidUTF8(text[max(0, len(text)-size):], "")
}

// BothEnds drops the middle of a long text. It keeps at most size bytes at each end, with a line feed between them.
func BothEnds(text string, size int) string {
	if len(text) <= 2*size {
		return text
	}
	return Head(text, size) + "\n" + Tail(text, size)
}
