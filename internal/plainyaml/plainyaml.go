// Package plainyaml reads and writes the simple values that nearly all frontmatter is made of:
// one line of text, or a list of such lines.
package plainyaml

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// IsPlain reports whether YAML reads text, unquoted and after a key, as exactly that text.
func IsPlain(text string) bool {
	if text == "" || strings.IndexByte("-?:,[]{}#&*!|>'\"%@` ", text[0]) >= 0 || IsNull(text) {
		return false
	}
	last := text[len(text)-1]
	hasSyntax := last == ':' || last == ' ' || strings.Contains(text, ": ") || strings.Contains(text, " #")
	return !hasSyntax && IsPrintable(text)
}

// IsNull reports whether text is one of YAML's ways to write no value.
func IsNull(text string) bool {
	return text == "" || text == "~" || text == "null" || text == "Null" || text == "NULL"
}

// IsPrintable reports whether YAML takes each character of one line as it stands.
func IsPrintable(line string) bool {
	for _, r := range textfile.SkipPrintableASCII(line) {
		isPrintableASCII := ' ' <= r && r <= '~'
		if !isPrintableASCII && !unicode.IsPrint(r) {
			return false
		}
	}
	return true
}

// Read returns the text of a value that is plain, or in double quotes without escapes.
// It reports false for anything that needs a YAML parser.
func Read(written string) (string, bool) {
	if inner, opened := strings.CutPrefix(written, `"`); opened {
		inner, closed := strings.CutSuffix(inner, `"`)
		return strings.TrimSpace(inner), closed && !strings.ContainsAny(inner, `"\`) && IsPrintable(inner)
	}
	return written, written == "" || IsPlain(written)
}

// Write returns text as a value that every YAML reader takes for that string.
func Write(text string) string {
	// YAML 1.1 readers see booleans, numbers and dates in these.
	specialWords := []string{"true", "false", "yes", "no", "on", "off", "y", "n", "=", "<<"}
	looksTyped := slices.Contains(specialWords, strings.ToLower(text)) || strings.IndexAny(text, "0123456789.+") == 0
	if IsPlain(text) && !looksTyped {
		return text
	}
	return Quote(text)
}

// Quote returns text in double quotes. Go's escapes are all YAML's too.
func Quote(text string) string {
	return strconv.Quote(strings.ToValidUTF8(text, string(unicode.ReplacementChar)))
}

// Unquote undoes Write.
func Unquote(written string) string {
	if text, err := strconv.Unquote(written); err == nil {
		return text
	}
	return written
}
