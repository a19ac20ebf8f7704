package secret

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/ascii"
)

// A tokenFormat is what an issuer's tokens look like: a prefix, then a random body of a known length.
type tokenFormat struct {
	kind     string
	prefixes []string
	// min and max bound the length of the body.
	min, max int
	// marks are the characters that the body may contain beside letters and digits.
	marks string
}

const (
	// shortestToken is the length of the shortest token of any format, with its prefix.
	shortestToken = 20
	longestBody   = 400
)

var tokenFormats = []tokenFormat{
	{kind: "GitHub token", prefixes: []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_"}, min: 36, max: 251},
	{kind: "GitHub token", prefixes: []string{"github_pat_"}, min: 60, max: 244, marks: "_"},
	{kind: "GitLab token", prefixes: []string{"glpat-", "gldt-"}, min: 20, max: longestBody, marks: "_-"},
	{kind: "GitLab token", prefixes: []string{"glrt-", "glptt-"}, min: 20, max: longestBody, marks: "_-"},
	{kind: "AWS access key", prefixes: []string{"AKIA", "ASIA"}, min: 16, max: 16},
	{kind: "Google API key", prefixes: []string{"AIza"}, min: 35, max: 35, marks: "_-"},
	{kind: "Google client secret", prefixes: []string{"GOCSPX-"}, min: 28, max: 28, marks: "_-"},
	{kind: "Slack token", prefixes: []string{"xoxb-", "xoxp-", "xoxa-"}, min: 24, max: longestBody, marks: "-"},
	{kind: "Slack token", prefixes: []string{"xoxr-", "xoxs-", "xapp-"}, min: 24, max: longestBody, marks: "-"},
	{kind: "Stripe key", prefixes: []string{"sk_live_", "rk_live_", "sk_test_", "rk_test_"}, min: 24, max: 247},
	{kind: "npm token", prefixes: []string{"npm_"}, min: 36, max: 36},
	{kind: "Anthropic key", prefixes: []string{"sk-ant-"}, min: 40, max: longestBody, marks: "_-"},
	{kind: "OpenAI key", prefixes: []string{"sk-proj-", "sk-svcacct-"}, min: 40, max: longestBody, marks: "_-"},
	{kind: "OpenAI key", prefixes: []string{"sk-admin-"}, min: 40, max: longestBody, marks: "_-"},
	{kind: "OpenAI key", prefixes: []string{"sk-"}, min: 48, max: 48},
}

// mayStartToken is a quick test of the first two characters of word against those of every prefix above.
func mayStartToken(word string) bool {
	if len(word) < 2 {
		return false
	}
	switch word[:2] {
	case "gh", "gi", "gl", "AK", "AS", "AI", "GO", "xo", "xa", "sk", "rk", "np":
		return true
	default:
		return false
	}
}

// kindOfToken returns the kind of token that the whole of word is, or "".
func kindOfToken(word string) string {
	for i := range tokenFormats {
		format := &tokenFormats[i]
		for _, prefix := range format.prefixes {
			body, hasPrefix := strings.CutPrefix(word, prefix)
			if hasPrefix && format.fits(body) && isRandomBody(prefix, body) {
				return format.kind
			}
		}
	}
	return ""
}

// fits reports whether body has the length and the characters of the format.
func (f *tokenFormat) fits(body string) bool {
	if len(body) < f.min || len(body) > f.max {
		return false
	}
	for i := range len(body) {
		if !ascii.IsAlphanumeric(body[i]) && strings.IndexByte(f.marks, body[i]) < 0 {
			return false
		}
	}
	return true
}

func isRandomBody(prefix, body string) bool {
	// Only GitLab's trigger tokens are hexadecimal. After another prefix it is a hash in a name, as in npm_<sha>.
	if isHex(body) && prefix != "glptt-" {
		return false
	}
	return !isPlaceholder(body)
}
