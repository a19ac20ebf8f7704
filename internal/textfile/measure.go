package textfile

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Units returns the length of valid UTF-8 in UTF-16 units, which is how the
// kernel and Claude Code count characters.
func Units(text string) int {
	// A byte that starts 10 continues a character, and one that starts 1111 opens a pair of units.
	const highBits = 0x8080808080808080
	units := len(text)
	for ; len(text) >= 8; text = text[8:] {
		if chunk := Load8(text); chunk&highBits != 0 {
			units += bits.OnesCount64(chunk&(chunk<<1)&(chunk<<2)&(chunk<<3)&highBits) - bits.OnesCount64(chunk&^(chunk<<1)&highBits)
		}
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

// Tokens is the kernel's estimate of what text costs a model to read.
func Tokens(text string) int {
	return (Units(text) + 3) / 4
}

// Lines counts lines as the kernel does: line feeds, plus one.
func Lines(text string) int {
	return strings.Count(text, "\n") + 1
}

// OneLine joins the words of text with single spaces.
func OneLine(text string) string {
	isTidy := text != "" && text[0] != ' ' && text[len(text)-1] != ' ' && !strings.Contains(text, "  ")
	for _, r := range text {
		isTidy = isTidy && (r >= ' ' && r <= '~' || !unicode.IsSpace(r))
	}
	if isTidy {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

// Shorten cuts one line of text to at most limit UTF-16 units, between words
// where it can, and marks the cut with an ellipsis.
func Shorten(text string, limit int) string {
	if len(text) <= limit || Units(text) <= limit {
		return text
	}
	end, units := 0, len("~") // room for the ellipsis
	for i, r := range text {
		end = i
		if units += utf16.RuneLen(r); units > limit {
			break
		}
	}
	head := text[:end]
	if text[end] != ' ' {
		// Where a script has no spaces, an early space would cost most of the text.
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
