package secret

import (
	"math/bits"
	"strings"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// findTokens finds the tokens of the known issuers.
//
// Every byte of a store passes through here, so the loop reads eight bytes at a time. It only measures the
// runs of text between gaps, and looks at the words of a run when the run is long enough to be a token.
func findTokens(text string) []Match {
	const chunkSize = 8
	finder := tokenFinder{text: text}
	run := 0 // the bytes since the last gap
	offset := 0
	for ; offset+chunkSize <= len(text); offset += chunkSize {
		gaps := gapsIn(textfile.Load8(text[offset:]))
		beforeFirstGap := bits.TrailingZeros64(gaps) / 8
		if run+beforeFirstGap >= shortestToken {
			finder.readWords(offset-run, offset+chunkSize)
		}
		if gaps == 0 {
			run += chunkSize
		} else {
			run = bits.LeadingZeros64(gaps) / 8
		}
	}
	finder.readWords(offset-run, len(text))
	return finder.found
}

// gapsIn tests eight bytes at once, and sets the top bit of each that is a gap:
// a dot, or a character that sorts before "-", which includes white space.
func gapsIn(chunk uint64) uint64 {
	const eachByte = 0x0101010101010101
	const topBits = 0x80 * eachByte
	// With the top bits cleared, no sum below carries into the next byte.
	chunk &^= topBits
	isDashOrAbove := chunk + (0x80-'-')*eachByte
	isNotDot := (chunk ^ '.'*eachByte) + 0x7f*eachByte
	return ^(isDashOrAbove & isNotDot) & topBits
}

type tokenFinder struct {
	text  string
	found []Match
	// done is the offset up to which the text has been read.
	done int
	// spreadEnd is the end of the last spread word that was tried. Trying each part again would be quadratic.
	spreadEnd int
}

// readWords tries each word that starts between two offsets and has not been tried yet.
func (f *tokenFinder) readWords(from, to int) {
	f.done = max(f.done, from)
	for f.done < to {
		start, end := f.done, f.done
		for end < len(f.text) && isTokenByte(f.text[end]) {
			end++
		}
		match, ok := f.spreadTokenAt(start, end)
		if !ok {
			match, ok = tokenIn(f.text, start, end)
		}
		if ok {
			f.found = append(f.found, match)
			end = max(end, match.End)
		}
		f.done = end + 1
	}
}

// tokenIn returns the token in the word between start and end, if there is one.
func tokenIn(text string, start, end int) (Match, bool) {
	if end-start < shortestToken {
		return Match{}, false
	}
	start += escapeRemainder(text[:start], text[start:end])
	// Emphasis and dashes may touch a token on either side.
	word := strings.TrimLeft(text[start:end], "_-")
	start = end - len(word)
	if !mayStartToken(word) {
		return Match{}, false
	}
	beforeDashes, _, _ := strings.Cut(word, "--")
	for _, candidate := range [...]string{word, strings.TrimRight(word, "_-"), beforeDashes} {
		if kind := kindOfToken(candidate); kind != "" {
			return Match{Kind: kind, Start: start, End: start + len(candidate)}, true
		}
	}
	return Match{}, false
}

// escapeRemainder returns how many of a word's first bytes belong to an escape, such as "%3D" or "\n".
func escapeRemainder(before, word string) int {
	switch {
	case len(word) < 2:
		return 0
	case strings.HasSuffix(before, "%") && isHex(word[:2]):
		return 2
	case strings.HasSuffix(before, `\`) && strings.IndexByte("nrt", word[0]) >= 0 && !strings.HasPrefix(word, "npm_"):
		return 1
	default:
		return 0
	}
}

func isTokenByte(c byte) bool {
	return isAlphanumeric(c) || c == '_' || c == '-'
}

func isAlphanumeric(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
