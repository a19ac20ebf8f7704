package secret

import "strings"

// isPlaceholder recognizes what a person types in place of a random value: words, a repeated character or the alphabet.
func isPlaceholder(value string) bool {
	return isFiller(value) || isPhrase(value)
}

// isFiller reports whether value says that it is an example, has few different characters, or counts up.
func isFiller(value string) bool {
	lower := strings.ToLower(value)
	for _, word := range [...]string{"example", "placeholder", "redacted", "xxxxxx", "your", "token"} {
		if strings.Contains(lower, word) {
			return true
		}
	}
	const fewestDistinct = 7
	return distinctBytes(value) < fewestDistinct || isCounting(lower)
}

func distinctBytes(text string) int {
	var seen [256]bool
	count := 0
	for i := range len(text) {
		if !seen[text[i]] {
			seen[text[i]] = true
			count++
		}
	}
	return count
}

// isPhrase reports whether value is short words, each in one letter case, as "put-your-key-here" is.
func isPhrase(value string) bool {
	const longestWord = 14
	isSeparator := func(r rune) bool { return r == '-' || r == '_' }
	for word := range strings.FieldsFuncSeq(value, isSeparator) {
		afterInitial := word[1:]
		isMixedCase := afterInitial != strings.ToLower(afterInitial) && afterInitial != strings.ToUpper(afterInitial)
		if len(word) > longestWord || isMixedCase {
			return false
		}
	}
	return true
}

// isCounting reports whether three characters in four repeat or follow the one before, as in "abcdef123456".
func isCounting(value string) bool {
	steps := 0
	for i := 1; i < len(value); i++ {
		if value[i] == value[i-1] || value[i] == value[i-1]+1 {
			steps++
		}
	}
	return steps*4 >= len(value)*3
}

func isHex(text string) bool {
	return strings.Trim(text, "0123456789abcdef") == "" || strings.Trim(text, "0123456789ABCDEF") == ""
}
