// Package naming finds short names for a sentence: [Title] for a note's name, and [FileWords] for its file's.
//
// An agent often sees only the name, so a name must never say the opposite of its sentence.
// Both functions keep a negation, however late in the sentence it comes.
package naming

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
)

// openingBytes is how far into a sentence its subject is looked for.
const openingBytes = 200

var (
	clauseBoundaries = []string{" (", "; ", " — ", " – ", " - ", ". ", ", ", ": ", "，", "。", "；", "（"}
	// rejections reverse a sentence as a negation does: "root logins are forbidden".
	rejections = []string{"forbidden", "prohibited", "banned", "disallowed", "rejected", "deprecated"}
)

// Title returns a short name for a claim. It is the first clause, cut at the end of a phrase if that is too long.
func Title(claim string) string {
	const longestUncut = 80
	title := firstClause(claim)
	if textfile.Units(title) > longestUncut {
		kept := cutAtPhrase(title)
		title = kept + reversalIn(title[len(kept):])
	}
	trimmed := strings.TrimRight(title, " .,;:—–-")
	return Capitalise(cmp.Or(trimmed, title))
}

// firstClause returns the first clause of a claim, or more where that alone says too little.
func firstClause(claim string) string {
	const (
		shortEnough    = 40
		fewestWords    = 3
		lettersPerWord = 3 // in a script without spaces
	)
	if len(claim) <= shortEnough {
		return claim
	}
	wordCount := 0
	for start, word := range words.Split(claim) {
		if !isFiller(word) {
			wordCount++
		}
		if words.IsUnspaced(word) {
			wordCount += utf8.RuneCountInString(word) / lettersPerWord
		}
		end := start + len(word)
		if end > openingBytes {
			break
		}
		if wordCount >= fewestWords && startsNewClause(claim[end:]) && sentence.IsBalanced(claim[:end]) {
			return claim[:end]
		}
	}
	return claim
}

func startsNewClause(text string) bool {
	return slices.ContainsFunc(clauseBoundaries, func(boundary string) bool {
		return strings.HasPrefix(text, boundary)
	})
}

// cutAtPhrase shortens a long title. It prefers to stop before a filler such as "by the", where a phrase begins.
func cutAtPhrase(title string) string {
	const shortest, longest = 20, 60
	kept := strings.TrimSuffix(textfile.Shorten(title, longest), "…")
	rest, last := cutLastWord(kept)
	for len(rest) >= shortest {
		shorter, previous := cutLastWord(rest)
		if isFiller(last) && sentence.IsBalanced(rest) {
			kept = rest
			if !isFiller(previous) {
				break
			}
		}
		rest, last = shorter, previous
	}
	return kept
}

func cutLastWord(text string) (rest, last string) {
	space := strings.LastIndexByte(text, ' ')
	return text[:max(space, 0)], text[space+1:]
}

// reversalIn returns an ending such as " … never allowed" if the dropped part of a title reverses its sense.
func reversalIn(dropped string) string {
	all := sentence.Words(textfile.Head(dropped, sentence.MaxBytes))
	at := slices.IndexFunc(all, reverses)
	if at < 0 {
		return ""
	}
	return " … " + strings.Join(all[at:min(at+2, len(all))], " ")
}

func reverses(word string) bool {
	return sentence.IsNegation(word) || slices.Contains(rejections, word)
}

func isFiller(written string) bool {
	return sentence.IsFiller(words.Fold(written))
}

// Capitalise starts text with a capital, unless its first word may be an identifier, such as npm-check or iOS.
func Capitalise(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if !isOrdinaryWord(first) {
		return text
	}
	initial, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(initial)) + text[size:]
}

func isOrdinaryWord(word string) bool {
	if word == "" {
		return false
	}
	return words.English.IsStop(word) || sentence.IsFiller(word) || words.FrequencyOf(word) != words.Rare ||
		!words.IsASCII(word)
}
