package secret

import (
	"slices"
	"strings"
	"unicode/utf8"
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
	found = merge(found, findAfter(text, "word", passwordInProse))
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
	return valueAt(text, end, kind)
}

// passwordInProse reads "the password is VALUE", "--password VALUE" and "| Password | VALUE |".
func passwordInProse(text string, start, end int) (Match, bool) {
	if !hasSuffixFold(text[:start], "pass") {
		return Match{}, false
	}
	following := text[end:min(len(text), end+labelReach)]
	rest := strings.TrimLeft(strings.TrimLeft(following, "*`"), " \t|")
	if len(rest) == len(following) {
		return Match{}, false
	}
	for _, verb := range [...]string{"is ", "was ", "now ", "to "} {
		rest = strings.TrimPrefix(rest, verb)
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

// A space in a label stands for any separator, or none. Only the case of ASCII letters is ignored.
var (
	passwordLabels = []string{
		"password", "passwd", "passphrase", "pass", "pwd", "passwort", "senha", "contraseña",
		"密码", "密碼", "パスワード", "비밀번호", "пароль", "Пароль",
	}
	keyLabels = []string{"secret", "api key", "secret key", "access key", "api token", "auth token", "access token"}
)

// kindOfLabel returns the kind of secret that the last words of text announce, or "".
func kindOfLabel(text string) string {
	for text != "" && isMarkup(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	switch {
	case !mayEndLabel(text):
		return ""
	case strings.HasSuffix(text, "ypass"), strings.HasSuffix(text, "ompass"):
		return "" // "bypass" and "compass" are no labels
	case endsInLabel(text, passwordLabels):
		return "password"
	case endsInLabel(text, keyLabels):
		return "secret key"
	default:
		return ""
	}
}

// mayEndLabel is a quick test of the last two characters of text against those of every label above.
// Each colon in a store is tested, and this rules out nearly all of them.
func mayEndLabel(text string) bool {
	if len(text) < 2 {
		return false
	}
	ending := [2]byte{toLower(text[len(text)-2]), toLower(text[len(text)-1])}
	switch string(ending[:]) {
	case "rd", "wd", "se", "ss", "rt", "ha", "et", "ey", "en":
		return true
	default:
		return ending[0] >= utf8.RuneSelf
	}
}

func endsInLabel(text string, labels []string) bool {
	return slices.ContainsFunc(labels, func(label string) bool { return endsInWords(text, label) })
}

func endsInWords(text, words string) bool {
	for ; words != ""; words = words[:len(words)-1] {
		c := words[len(words)-1]
		switch {
		case c == ' ':
			text = strings.TrimRight(text, ` _-\`)
		case text == "" || toLower(text[len(text)-1]) != c:
			return false
		default:
			text = text[:len(text)-1]
		}
	}
	return true
}

// valueAt reads the value that follows the given offset after any markup, and reports whether it is random.
func valueAt(text string, offset int, kind string) (Match, bool) {
	start := offset
	for start < min(len(text), offset+labelReach) && isMarkup(text[start]) {
		start++
	}
	end := start
	for end < min(len(text), start+longestPassword) && isValueByte(text[end]) {
		end++
	}
	value := strings.TrimRight(beforeNextSetting(text[start:end]), ".,;:)]}*|")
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

// isMarkup reports whether c may stand around a label or a value.
func isMarkup(c byte) bool {
	return c == ' ' || c == '\t' || c == '*' || c == '`' || c == '"' || c == '\''
}

// isValueByte reports whether c can be part of a password: visible ASCII other than a quote.
func isValueByte(c byte) bool {
	return c > ' ' && c <= '~' && c != '`' && c != '"' && c != '\''
}

func hasSuffixFold(text, suffix string) bool {
	return len(text) >= len(suffix) && strings.EqualFold(text[len(text)-len(suffix):], suffix)
}

func toLower(c byte) byte {
	if isUpper(c) {
		return c + ('a' - 'A')
	}
	return c
}
