package secret

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/ascii"
)

// Most tokens are one word. This file reads the two kinds that are spread over several: a token
// whose "_" and "-" an editor has escaped for Markdown, and GitHub's long form, which has dots.

// longestSpread bounds the text that is read for one such token.
const longestSpread = 4096

// spreadTokenAt returns the token that starts in the word between start and end, and goes on after it.
func (f *tokenFinder) spreadTokenAt(start, end int) (Match, bool) {
	text := f.text
	goesOn := strings.HasPrefix(text[end:], `\`) || strings.HasPrefix(text[end:], ".")
	if !goesOn || start < f.spreadEnd {
		return Match{}, false
	}
	start += escapeRemainder(text[:start], text[start:end])
	start = end - len(strings.TrimLeft(text[start:end], "_-"))
	if !mayStartToken(text[start:end]) {
		return Match{}, false
	}

	written := spreadWord(text[start:min(len(text), start+longestSpread)])
	f.spreadEnd = start + len(written)
	if trimmed := strings.TrimRight(written, `.\`); isLongGitHubToken(unescape(trimmed)) {
		return Match{Kind: "GitHub token", Start: start, End: start + len(trimmed)}, true
	}
	written, _, _ = strings.Cut(written, ".")
	for _, candidate := range [...]string{written, strings.TrimRight(written, `_-\`)} {
		if kind := kindOfToken(unescape(candidate)); kind != "" {
			return Match{Kind: kind, Start: start, End: start + len(candidate)}, true
		}
	}
	return Match{}, false
}

// spreadWord returns the start of text that could be a token with escapes. Only GitHub's long form may have dots.
func spreadWord(text string) string {
	marks := "_-"
	if strings.HasPrefix(text, "ghs") {
		marks = "_-."
	}
	end := 0
	for end < len(text) {
		// In a JSON log, the backslash is itself escaped.
		next := text[end:]
		unescaped := strings.TrimPrefix(strings.TrimPrefix(next, `\`), `\`)
		isMark := unescaped != "" && strings.IndexByte(marks, unescaped[0]) >= 0
		if !isMark && !ascii.IsAlphanumeric(next[0]) {
			break
		}
		end += len(next) - len(unescaped) + 1
	}
	return text[:end]
}

func unescape(word string) string {
	return strings.ReplaceAll(word, `\`, "")
}

// isLongGitHubToken recognizes "ghs_", an app's number, "_" and a JSON Web Token, which has three parts.
func isLongGitHubToken(word string) bool {
	const shortestPart = 16
	body, hasPrefix := strings.CutPrefix(word, "ghs_")
	parts := strings.SplitN(body, ".", 3)
	if !hasPrefix || len(parts) < 3 || len(parts[0]) < shortestPart || len(parts[2]) < shortestPart {
		return false
	}
	// In hundreds of random letters a word such as "your" can turn up, so only the signature's start is judged.
	return !isFiller(parts[2][:shortestPart])
}
