package secret

import (
	"math/bits"
	"strings"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// A shape is what an issuer's tokens look like: a prefix, then a body of a known length.
type shape struct {
	kind     string
	prefixes []string
	min, max int
	// marks are the characters that the body may hold beside letters and digits.
	marks string
}

const (
	shortestToken = 20
	longestBody   = 400
)

var shapes = []shape{
	{"GitHub token", []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_"}, 36, 251, ""},
	{"GitHub token", []string{"github_pat_"}, 60, 244, "_"},
	{"GitLab token", []string{"glpat-", "gldt-", "glrt-", "glptt-"}, 20, longestBody, "_-"},
	{"AWS access key", []string{"AKIA", "ASIA"}, 16, 16, ""},
	{"Google API key", []string{"AIza"}, 35, 35, "_-"},
	{"Google client secret", []string{"GOCSPX-"}, 28, 28, "_-"},
	{"Slack token", []string{"xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xapp-"}, 24, longestBody, "-"},
	{"Stripe key", []string{"sk_live_", "rk_live_", "sk_test_", "rk_test_"}, 24, 247, ""},
	{"npm token", []string{"npm_"}, 36, 36, ""},
	{"Anthropic key", []string{"sk-ant-"}, 40, longestBody, "_-"},
	{"OpenAI key", []string{"sk-proj-", "sk-svcacct-", "sk-admin-"}, 40, longestBody, "_-"},
	{"OpenAI key", []string{"sk-"}, 48, 48, ""},
}

var inToken = func() (table [256]bool) {
	for c := range table {
		table[c] = isAlphanumeric(byte(c)) || c == '_' || c == '-'
	}
	return table
}()

// opensToken holds the first two characters of each prefix.
var opensToken = func() map[string]bool {
	openings := map[string]bool{}
	for _, shape := range shapes {
		for _, prefix := range shape.prefixes {
			openings[prefix[:2]] = true
		}
	}
	return openings
}()

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

// tokens looks only at runs without a gap that are long enough, which it measures eight bytes at a time.
func tokens(text string) []Match {
	const eachByte = 0x0101010101010101
	var found []Match
	run, done := 0, 0
	for at := 0; at+8 <= len(text); at += 8 {
		// A gap is white space, a dot, or punctuation that sorts before "-".
		chunk := textfile.Load8(text[at:]) &^ (0x80 * eachByte)
		gaps := ^((chunk + (0x80-'-')*eachByte) & (chunk ^ '.'*eachByte + 0x7f*eachByte)) & (0x80 * eachByte)
		if run += bits.TrailingZeros64(gaps) / 8; run >= shortestToken && at+8 > done {
			found, done = tokensFrom(found, text, max(done, at+bits.TrailingZeros64(gaps)/8-run), at+8)
		}
		if gaps != 0 {
			run = bits.LeadingZeros64(gaps) / 8
		}
	}
	found, _ = tokensFrom(found, text, max(done, len(text)/8*8-run), len(text))
	return found
}

// tokensFrom tries each word that starts between two offsets, and returns where the last one ends.
func tokensFrom(found []Match, text string, start, limit int) ([]Match, int) {
	for start < limit {
		end := start
		for end < len(text) && inToken[text[end]] {
			end++
		}
		if end-start >= shortestToken {
			if match, ok := tokenIn(text, start, end); ok {
				found = append(found, match)
			}
		}
		start = end + 1
	}
	return found, start
}

// tokenIn also tries the word without an escape before it, and the emphasis or dashes around it.
func tokenIn(text string, start, end int) (Match, bool) {
	if start > 0 && text[start-1] == '%' && isHex(text[start:start+2]) {
		start += len("3D")
	} else if start > 0 && text[start-1] == '\\' && strings.IndexByte("nrt", text[start]) >= 0 && !strings.HasPrefix(text[start:], "npm_") {
		start++
	}
	word := strings.TrimLeft(text[start:end], "_-")
	start = end - len(word)
	if len(word) < shortestToken || !opensToken[word[:2]] {
		return Match{}, false
	}
	beforeDashes, _, _ := strings.Cut(word, "--")
	for _, candidate := range [...]string{word, strings.TrimRight(word, "_-"), beforeDashes} {
		for i := range shapes {
			if shape := &shapes[i]; shape.fits(candidate) {
				return Match{shape.kind, start, start + len(candidate)}, true
			}
		}
	}
	return Match{}, false
}

func (s *shape) fits(word string) bool {
	for _, prefix := range s.prefixes {
		body, ok := strings.CutPrefix(word, prefix)
		if !ok || len(body) < s.min || len(body) > s.max {
			continue
		}
		for i := range len(body) {
			if !isAlphanumeric(body[i]) && strings.IndexByte(s.marks, body[i]) < 0 {
				return false
			}
		}
		// Only GitLab has tokens in hex. Elsewhere it is a hash in a name such as npm_<sha>.
		return !isPlaceholder(body) && (!isHex(body) || prefix == "glptt-")
	}
	return false
}

func isHex(text string) bool {
	return strings.Trim(text, "0123456789abcdef") == "" || strings.Trim(text, "0123456789ABCDEF") == ""
}

// isPlaceholder recognises what a person types in place of a random value:
// a repeated character, the alphabet, or words.
func isPlaceholder(body string) bool {
	lower := strings.ToLower(body)
	for _, word := range [...]string{"example", "placeholder", "redacted", "xxxxxx", "your", "token"} {
		if strings.Contains(lower, word) {
			return true
		}
	}
	var seen [256]bool
	distinct := 0
	for i := range len(body) {
		if !seen[body[i]] {
			seen[body[i]] = true
			distinct++
		}
	}
	const fewestDistinct = 7
	return distinct < fewestDistinct || isPhrase(body) || isCounting(lower)
}

// isPhrase reports whether body is short words of one case, as in "put-your-key-here".
func isPhrase(body string) bool {
	const longestWord = 14
	for word := range strings.FieldsFuncSeq(body, func(r rune) bool { return r == '-' || r == '_' }) {
		rest := word[1:]
		if len(word) > longestWord || rest != strings.ToLower(rest) && rest != strings.ToUpper(rest) {
			return false
		}
	}
	return true
}

func isCounting(body string) bool {
	steps := 0
	for i := 1; i < len(body); i++ {
		if body[i] == body[i-1] || body[i] == body[i-1]+1 {
			steps++
		}
	}
	return steps*4 >= len(body)*3
}
