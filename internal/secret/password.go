package secret

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/ascii"
)

// A password has no prefix to know it by. It is found by what stands before it, a
// label or the user name in a URL, and it counts only if it looks random.

const (
	shortestPassword = 8
	longestPassword  = 256
	// labelReach is how far a label may be from its value, with the markup between them.
	labelReach = 32
)

// findPasswords finds random values that are labelled as passwords, or that stand in a URL as one.
func findPasswords(text string) []Match {
	var found []Match
	for _, separator := range [...]string{":", "=", "："} {
		found = merge(found, findAfter(text, separator, passwordAfterSeparator))
	}
	// The search is quicker for the end of "password", because "w" is a rarer letter than "p".
	for _, ending := range [...]string{"word", "WORD"} {
		found = merge(found, findAfter(text, ending, passwordInProse))
	}
	return withRepeats(text, found)
}

// withRepeats adds the places where one of the passwords stands again, without its label.
func withRepeats(text string, passwords []Match) []Match {
	// Each password costs a search of the whole text, so only the first few are looked for.
	const mostSearched = 32
	var searched []string
	all := passwords
	for _, password := range passwords {
		value := text[password.Start:password.End]
		if len(searched) == mostSearched || slices.Contains(searched, value) {
			continue
		}
		searched = append(searched, value)
		all = merge(all, findAfter(text, value, func(_ string, start, end int) (Match, bool) {
			return Match{Kind: "password", Start: start, End: end, Uncertain: true}, true
		}))
	}
	return all
}

// findAfter calls match with the span of each occurrence of mark, and collects what it finds.
func findAfter(text, mark string, match func(text string, start, end int) (Match, bool)) []Match {
	var found []Match
	for offset := 0; ; {
		distance := strings.Index(text[offset:], mark)
		if distance < 0 {
			return found
		}
		start := offset + distance
		offset = start + len(mark)
		if password, ok := match(text, start, offset); ok {
			found = append(found, password)
			offset = password.End
		}
	}
}

// passwordAfterSeparator reads "password: VALUE", "DB_PASS=VALUE" and "postgres://user:VALUE@host".
func passwordAfterSeparator(text string, start, end int) (Match, bool) {
	if strings.HasPrefix(text[start:], "://") {
		return passwordInURL(text, start+len("://"))
	}
	kind := kindOfLabel(text[max(0, start-labelReach):start])
	if kind == "" {
		return Match{}, false
	}
	if strings.HasPrefix(text[start:], "=>") || strings.HasPrefix(text[start:], ":=") {
		end++
	}
	return valueAt(text, end, kind)
}

// passwordInProse reads a value that no separator joins to the word "password", or not directly: "the password
// is VALUE", "--password VALUE", "| Password | VALUE |", "Password (staging): VALUE" and "PASSWORD_2=VALUE".
func passwordInProse(text string, start, end int) (Match, bool) {
	if !hasSuffixFold(text[:start], "pass") {
		return Match{}, false
	}
	following := text[end:min(len(text), end+2*labelReach)]
	afterLabel := skipQualifier(following)
	rest := skipConnectors(afterLabel)
	if len(rest) == len(afterLabel) {
		return Match{}, false
	}
	return valueAt(text, end+len(following)-len(rest), "password")
}

// passwordInURL reads the "user:password@host" that starts at the given offset.
func passwordInURL(text string, start int) (Match, bool) {
	end := start
	for end < min(len(text), start+longestPassword) && isValueByte(text[end]) && text[end] != '/' {
		end++
	}
	authority := text[start:end]
	colon, at := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@')
	if colon < 0 || at < colon || !isRandomPassword(authority[colon+1:at]) {
		return Match{}, false
	}
	return Match{Kind: "password in a URL", Start: start + colon + 1, End: start + at, Uncertain: true}, true
}

// valueAt reads the value that follows the given offset after any markup, and reports whether it is random.
func valueAt(text string, offset int, kind string) (Match, bool) {
	following := text[offset:min(len(text), offset+labelReach)]
	start := offset + len(following) - len(skipMarkup(following))
	end := start
	for end < min(len(text), start+longestPassword) && isValueByte(text[end]) {
		end++
	}
	value := strings.TrimRight(beforeNextSetting(text[start:end]), `.,;:)]}*_|\`)
	if !isRandomPassword(value) {
		return Match{}, false
	}
	return Match{Kind: kind, Start: start, End: start + len(value), Uncertain: true}, true
}

// beforeNextSetting cuts a value where a connection string goes on, as in "VALUE;Database=shop".
func beforeNextSetting(value string) string {
	const shortestName = 3
	for i := range len(value) {
		if value[i] != ';' && value[i] != '&' {
			continue
		}
		nameEnd := i + 1
		for nameEnd < len(value) && isTokenByte(value[nameEnd]) {
			nameEnd++
		}
		if nameEnd-i > shortestName && strings.HasPrefix(value[nameEnd:], "=") {
			return value[:i]
		}
	}
	return value
}

// isValueByte reports whether c can be part of a password: visible ASCII other than a quote.
func isValueByte(c byte) bool {
	return c > ' ' && c <= '~' && c != '`' && c != '"' && c != '\''
}

func hasSuffixFold(text, suffix string) bool {
	return len(text) >= len(suffix) && strings.EqualFold(text[len(text)-len(suffix):], suffix)
}

func toLower(c byte) byte {
	if ascii.IsUpper(c) {
		return c + ('a' - 'A')
	}
	return c
}
