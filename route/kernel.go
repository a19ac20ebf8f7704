package route

import (
	"slices"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/index"
)

// This file repeats the kernel's matchLoadout, quirks included. A test compares the two.
const (
	patternBonus = 0.2
	lowestScore  = 0.1
)

// matchKeywords returns the entries that the kernel would load for a task, best first.
func matchKeywords(entries []index.Entry, task string) []Match {
	taskWords := kernelWords(task)
	var matches []Match
	for _, entry := range entries {
		match := scoreEntry(entry, taskWords)
		if isOnDemand(entry) && match.Score >= lowestScore {
			matches = append(matches, match)
		}
	}
	slices.SortStableFunc(matches, byScoreThenSize)
	return matches
}

// scoreEntry gives an entry the share of its keywords that the task has, and a bonus if the task has a pattern.
func scoreEntry(entry index.Entry, taskWords map[string]bool) Match {
	match := Match{Entry: entry, MatchedKeywords: []string{}, MatchedPatterns: []string{}, Mode: index.Lazy}
	for _, keyword := range entry.Keywords {
		if hasEveryWord(taskWords, keyword) {
			match.MatchedKeywords = append(match.MatchedKeywords, keyword)
		}
	}
	for _, pattern := range entry.Patterns {
		if hasAnyWord(taskWords, pattern) {
			match.MatchedPatterns = append(match.MatchedPatterns, pattern)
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
	match.Reason = strings.Join(reasons, " + ")
	return match
}

// kernelWords returns the runs of two or more ASCII letters and digits in a task, in lower case.
func kernelWords(task string) map[string]bool {
	// JavaScript lowers İ to an i and a combining dot, which ends the word.
	lower := strings.ToLower(strings.ReplaceAll(task, "İ", "i "))
	taskWords := map[string]bool{}
	for word := range strings.FieldsFuncSeq(lower, separatesTaskWords) {
		if len(word) > 1 {
			taskWords[word] = true
		}
	}
	return taskWords
}

func separatesTaskWords(r rune) bool {
	isLetter := 'a' <= r && r <= 'z'
	isDigit := '0' <= r && r <= '9'
	return !isLetter && !isDigit
}

func hasEveryWord(taskWords map[string]bool, keyword string) bool {
	// A separator at either end leaves the kernel with an empty word, which no task has.
	if keyword == "" || strings.TrimFunc(keyword, separatesKeywordWords) != keyword {
		return false
	}
	for word := range strings.FieldsFuncSeq(keyword, separatesKeywordWords) {
		if !taskWords[word] {
			return false
		}
	}
	return true
}

// separatesKeywordWords is true for a hyphen, and for what JavaScript counts as white space.
func separatesKeywordWords(r rune) bool {
	const nextLine, byteOrderMark = 0x85, 0xfeff
	isSpace := unicode.IsSpace(r) && r != nextLine
	return isSpace || r == '-' || r == byteOrderMark
}

func hasAnyWord(taskWords map[string]bool, pattern string) bool {
	return slices.ContainsFunc(strings.Split(pattern, "_"), func(word string) bool { return taskWords[word] })
}
