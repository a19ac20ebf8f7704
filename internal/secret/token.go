package secret

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/ascii"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// findTokens finds the tokens of the known issuers.
//
// Every file of a store passes through here, so the loop only samples chunks of eight bytes. They are close enough
// that a token fills at least one, wherever it starts. So only the words around a chunk without a gap are looked at.
func findTokens(text string) []Match {
	const chunkSize = 8
	const stride = shortestToken - chunkSize + 1
	finder := tokenFinder{text: text}
	for offset := 0; offset+chunkSize <= len(text); offset += stride {
		if !hasGap(textfile.Load8(text[offset : offset+chunkSize])) {
			finder.readAround(offset, offset+chunkSize)
		}
	}
	return finder.found
}

// hasGap reports whether any of eight bytes is a dot, is not ASCII, or sorts before "-" as white space does.
// It works on all eight at once, and keeps the result for each in that byte's top bit.
func hasGap(chunk uint64) bool {
	const eachByte = 0x0101010101010101
	const topBits = 0x80 * eachByte
	// A sum can carry into the next byte only from a byte that is not ASCII, and that is a gap already.
	isDashOrAbove := chunk + (0x80-'-')*eachByte
	isNotDot := (chunk ^ '.'*eachByte) + 0x7f*eachByte
	isASCII := ^chunk
	return isDashOrAbove&isNotDot&isASCII&topBits != topBits
}

type tokenFinder struct {
	text  string
	found []Match
	// done is the offset up to which the text has been read.
	done int
	// spreadEnd is the end of the last spread word that was tried. Trying each part again would be quadratic.
	spreadEnd int
}

// readAround widens a piece of text to whole words, and tries each of them that has not been tried yet.
func (f *tokenFinder) readAround(from, to int) {
	if to <= f.done {
		return
	}
	text := f.text
	from = max(from, f.done)
	for from > f.done && mayBeInToken[text[from-1]] {
		from--
	}
	for to < len(text) && mayBeInToken[text[to]] {
		to++
	}
	if to-from < shortestToken {
		return
	}
	for f.done = from; f.done < to; {
		start, end := f.done, f.done
		for end < len(text) && isTokenByte(text[end]) {
			end++
		}
		f.done = f.readWord(start, end) + 1
	}
}

// readWord records the tokens that start in a word. It returns the end of the word, or of a token that goes past it.
func (f *tokenFinder) readWord(start, end int) int {
	if match, ok := f.spreadTokenAt(start, end); ok {
		f.found = append(f.found, match)
		return max(end, match.End)
	}
	// Emphasis, a dash or another word may touch a token, as in "GH_TOKEN_ghp_…", so each part of the word is tried.
	start += escapeRemainder(f.text[:start], f.text[start:end])
	for end-start >= shortestToken {
		if kind, length := tokenAt(f.text[start:end]); kind != "" {
			f.found = append(f.found, Match{Kind: kind, Start: start, End: start + length})
			start += length
		}
		for start < end && ascii.IsAlphanumeric(f.text[start]) {
			start++
		}
		start++
	}
	return end
}

// tokenAt returns the kind and the length of the token that starts a word. If there is none, the kind is "".
func tokenAt(word string) (kind string, length int) {
	if !mayStartToken(word) {
		return "", 0
	}
	// No token is as long as this, and without a bound a huge word would take quadratic time.
	word = textfile.Head(word, shortestToken+longestBody)
	beforeDashes, _, _ := strings.Cut(word, "--")
	for _, candidate := range [...]string{word, strings.TrimRight(word, "_-"), beforeDashes, beforeSuffix(word)} {
		if kind := kindOfToken(candidate); kind != "" {
			return kind, len(candidate)
		}
	}
	return "", 0
}

// beforeSuffix cuts a word such as "ghp_…_old" at the first separator at which a token could end.
func beforeSuffix(word string) string {
	distance := strings.IndexAny(word[shortestToken:], "_-")
	if distance < 0 {
		return word
	}
	return word[:shortestToken+distance]
}

// escapeRemainder returns how many of a word's first bytes belong to an
// escape, such as "%3D", "\n", "\u003e" or the "[32m" that colors a log.
func escapeRemainder(before, word string) int {
	if len(word) < 2 || before == "" {
		return 0
	}
	switch before[len(before)-1] {
	case '%':
		if isHex(word[:2]) {
			return 2
		}
	case '\\':
		return backslashRemainder(word)
	case '[', ';':
		if rest, isColor := strings.CutPrefix(strings.TrimLeft(word, "0123456789"), "m"); isColor {
			return len(word) - len(rest)
		}
	}
	return 0
}

// backslashRemainder is escapeRemainder for a word that follows a backslash.
func backslashRemainder(word string) int {
	const unicodeEscape = len("u003e")
	switch {
	case word[0] == 'u' && len(word) > unicodeEscape && isHex(word[1:unicodeEscape]):
		return unicodeEscape
	case strings.IndexByte("nrt", word[0]) >= 0 && !strings.HasPrefix(word, "npm_"):
		return 1
	default:
		return 0
	}
}

// mayBeInToken marks the bytes of a token, and the backslash with which Markdown escapes some of them.
var mayBeInToken = func() (table [256]bool) {
	for c := range table {
		table[c] = ascii.IsAlphanumeric(byte(c)) || c == '_' || c == '-' || c == '\\'
	}
	return table
}()

func isTokenByte(c byte) bool {
	return mayBeInToken[c] && c != '\\'
}
