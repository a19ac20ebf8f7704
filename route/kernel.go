package route

import (
	"slices"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/index"
)

// The kernel's constants.
const (
	patternBonus = 0.2
	lowestScore  = 0.1
)

// matchKeywords scores entries as the kernel's matchLoadout does.
func matchKeywords(entries []index.Entry, task string) []Match {
	said := kernelWords(task)
	var matches []Match
	for _, entry := range entries {
		if !isOnDemand(entry) {
			continue
		}
		match := Match{Entry: entry, MatchedKeywords: []string{}, MatchedPatterns: matchedPatterns(entry, said), Mode: index.Lazy}
		for _, keyword := range entry.Keywords {
			if hasEveryWord(said, keyword) {
				match.MatchedKeywords = append(match.MatchedKeywords, keyword)
			}
		}
		var reasons []string
		if len(match.MatchedKeywords) > 0 {
			match.Score = float64(len(match.MatchedKeywords)) / float64(len(entry.Keywords))
			reasons = append(reasons, "keywords ["+strings.Join(match.MatchedKeywords, ", ")+"]")
		}
		if len(match.MatchedPatterns) > 0 {
			match.Score = min(1, match.Score+patternBonus)
			reasons = append(reasons, "patterns ["+strings.Join(match.MatchedPatterns, ", ")+"]")
		}
		if match.Reason = strings.Join(reasons, " + "); match.Score >= lowestScore {
			matches = append(matches, match)
		}
	}
	slices.SortStableFunc(matches, byScoreThenSize)
	return matches
}

func kernelWords(task string) map[string]bool {
	// JavaScript lowers İ to an i and a combining dot, which ends the word.
	lower := strings.ToLower(strings.ReplaceAll(task, "İ", "i "))
	said := map[string]bool{}
	for word := range strings.FieldsFuncSeq(lower, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }) {
		if len(word) > 1 {
			said[word] = true
		}
	}
	return said
}

// hasEveryWord fails a keyword with a separator at either end, where the kernel's split leaves an empty word.
func hasEveryWord(said map[string]bool, keyword string) bool {
	if keyword == "" || strings.TrimFunc(keyword, separatesKeyword) != keyword {
		return false
	}
	for word := range strings.FieldsFuncSeq(keyword, separatesKeyword) {
		if !said[word] {
			return false
		}
	}
	return true
}

// separatesKeyword is a hyphen, or JavaScript's white space.
func separatesKeyword(r rune) bool {
	const nextLine, byteOrderMark = 0x85, 0xfeff
	return r == '-' || r == byteOrderMark || unicode.IsSpace(r) && r != nextLine
}

func matchedPatterns(entry index.Entry, said map[string]bool) []string {
	matched := []string{}
	for _, pattern := range entry.Patterns {
		if slices.ContainsFunc(strings.Split(pattern, "_"), func(word string) bool { return said[word] }) {
			matched = append(matched, pattern)
		}
	}
	return matched
}
