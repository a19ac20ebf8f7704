package secret

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/ascii"
)

// isRandomPassword reports whether a labelled value looks generated. It is false for a
// placeholder, for a name that tells where the password is kept, and for one made of words.
func isRandomPassword(value string) bool {
	if len(value) < shortestPassword || isReferenceToPassword(value) || isFiller(value) || isName(value) {
		return false
	}
	// A generated value keeps changing between lower case, upper case, digits and symbols, and has few words in it.
	changes, wordShare := classChanges(value), shareInWords(value)
	changesOften := changes*4 >= len(value)
	changesVeryOften := changes*5 >= len(value)*2
	if changesVeryOften {
		return wordShare < 0.65
	}
	if changesOften {
		return wordShare < 0.5
	}
	const longValue = 16
	return len(value) >= longValue && changes >= 2 && wordShare < 0.4
}

// isReferenceToPassword recognizes a variable, a call, a path, a link, an address or a masked password.
func isReferenceToPassword(value string) bool {
	if strings.IndexByte("<{[(/~.", value[0]) >= 0 || isVariable(value) || isCall(value) {
		return true
	}
	lower := strings.ToLower(value)
	signs := []string{"://", "](", "***", "...", "${", "{{", ".md", ".com", "arn:", "ssw0rd", "ssword"}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(lower, sign) })
}

// isVariable recognizes $NAME, $(command) and %NAME%, and also a password hash such as "$2b$12$…".
func isVariable(value string) bool {
	switch value[0] {
	case '%':
		return strings.HasSuffix(value, "%")
	case '$':
		isHash := strings.Count(value, "$") >= 3
		return isHash || value[1] == '(' || value == strings.ToUpper(value) || value == strings.ToLower(value)
	default:
		return false
	}
}

// isCall recognizes code such as "getSecret(2)": a name that starts with a few lower-case letters, and a bracket.
func isCall(value string) bool {
	const shortestName = 3
	name, _, hasBracket := strings.Cut(value, "(")
	return hasBracket && name != "" && ascii.IsLower(name[0]) && endOfWord(name, 0) >= shortestName
}

// isName reports whether value is short parts between separators, as "k8s-db-v2" and "prod/db/v2" are.
// Each part is in one letter case, and has at most one group of digits.
func isName(value string) bool {
	parts := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(`-_./:\`, r) })
	isRandom := func(part string) bool { return !isPhrase(part) || classChanges(part) > 2 }
	return len(parts) > 1 && !slices.ContainsFunc(parts, isRandom)
}

type characterClass uint8

const (
	lowerCase characterClass = iota
	upperCase
	digit
	symbol
)

func classOf(c byte) characterClass {
	switch {
	case ascii.IsLower(c):
		return lowerCase
	case ascii.IsUpper(c):
		return upperCase
	case ascii.IsDigit(c):
		return digit
	default:
		return symbol
	}
}

// classChanges counts the places where the class of character changes, apart from after a capital letter.
func classChanges(value string) int {
	changes := 0
	for i := 1; i < len(value); i++ {
		previous, current := classOf(value[i-1]), classOf(value[i])
		followsCapital := previous == upperCase && current == lowerCase
		if previous != current && !followsCapital {
			changes++
		}
	}
	return changes
}

// shareInWords returns the share of value's characters that are in runs of letters which could be words.
func shareInWords(value string) float64 {
	inWords := 0
	for start := 0; start < len(value); {
		end := endOfWord(value, start)
		if couldBeWord(value[start:end]) {
			inWords += end - start
		}
		start = end
	}
	return float64(inWords) / float64(len(value))
}

// endOfWord returns the end of the run of one class at start. A capital belongs to the lower case after it.
func endOfWord(value string, start int) int {
	end := start + 1
	class := classOf(value[start])
	if class == upperCase && end < len(value) && ascii.IsLower(value[end]) {
		class = lowerCase
	}
	for end < len(value) && classOf(value[end]) == class {
		end++
	}
	return end
}

// couldBeWord reports whether a run has enough letters and vowels to be spoken.
func couldBeWord(run string) bool {
	const shortestWord = 4
	vowels := 0
	for i := range len(run) {
		if strings.IndexByte("aeiouy", toLower(run[i])) >= 0 {
			vowels++
		}
	}
	return len(run) >= shortestWord && vowels*4 >= len(run)
}
