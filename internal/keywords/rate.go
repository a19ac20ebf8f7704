package keywords

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/words"
)

// Penalties for a word itself, whichever text it is in.
const (
	// penaltyInEveryText is for a word that every text has. A word in fewer texts gets that share of it.
	penaltyInEveryText = 250
	// penaltyInOneText is for a word that the project hardly uses, which a task is unlikely to use either.
	penaltyInOneText = 50

	penaltyGeneralWord = 30
	penaltyCommonWord  = 80
	// penaltyUnlikelyForm applies once each to a word that is inflected, is long, or has digits.
	penaltyUnlikelyForm = 120
	// penaltyNotASCII is for a word that the reference reader of the table can never match.
	penaltyNotASCII = 120
)

// A rating is what a word is worth as a keyword, before its use in any one text is considered.
type rating struct {
	// totalCount is the word's count in all bodies, and at least 1.
	totalCount int32
	// points is zero, less the word's penalties.
	points int16
	// minPlacePoints is what the word's place in a text must earn for it to be a keyword of that text.
	minPlacePoints int16
}

// rateWords returns a rating for each word of the vocabulary that some text could choose.
func rateWords(all vocabulary, textCount int, language words.Language) []rating {
	ratings := make([]rating, len(all.words))
	parallel.Each(len(ratings), func(i int) {
		if all.totals[i].isCandidate {
			ratings[i] = rateWord(words.Fold(all.words[i]), all.totals[i], textCount, language)
		}
	})
	return ratings
}

func rateWord(word string, total wordTotal, textCount int, language words.Language) rating {
	if !canBeKeyword(word, language) {
		return rating{minPlacePoints: math.MaxInt16}
	}
	rated := rating{totalCount: max(1, total.bodyCount)}
	penalty := penaltyInEveryText*int(total.texts)/textCount + formPenalty(word)
	if total.texts == 1 {
		penalty += penaltyInOneText
	}
	switch words.FrequencyOf(word) {
	case words.Common:
		// A word such as "fix" turns up in any task, so it counts only if the text is named after it.
		rated.minPlacePoints = pointsInName
		penalty += penaltyCommonWord
	case words.General:
		penalty += penaltyGeneralWord
	case words.Rare:
	}
	rated.points = int16(-penalty)
	return rated
}

// formPenalty is the penalty for a spelling that a task is unlikely to match.
func formPenalty(word string) int {
	const maxLikelyLength = 9
	if !words.IsASCII(word) {
		return penaltyNotASCII
	}
	penalty := 0
	if isInflected(word) {
		penalty += penaltyUnlikelyForm
	}
	if len(word) > maxLikelyLength {
		penalty += penaltyUnlikelyForm
	}
	if words.CountDigits(word) > 0 {
		penalty += penaltyUnlikelyForm
	}
	return penalty
}

// canBeKeyword rules out stop words, numbers, versions and hashes. In a script that is written without spaces, it also
// rules out runs that are long enough to be a whole sentence.
func canBeKeyword(word string, language words.Language) bool {
	const maxLength, maxUnspacedLength, maxDigits = 30, 8, 4
	length := utf8.RuneCountInString(word)
	digits := words.CountDigits(word)
	switch {
	case length < 2 || length > maxLength:
		return false
	case words.IsUnspaced(word) && length > maxUnspacedLength:
		return false
	case digits == length || digits > maxDigits || strings.Contains(word, "."):
		return false
	default:
		return !language.IsStop(word)
	}
}

// isInflected guesses whether an English word is a plural, a verb form or an adverb.
func isInflected(word string) bool {
	return hasEnding(word, "s", "ed", "ing", "ly") && !hasEnding(word, "ss", "us", "is", "os")
}

// hasEnding requires a stem of three letters before the ending, so "ring" does not end in "ing".
func hasEnding(word string, endings ...string) bool {
	const minStemLength = 3
	for _, ending := range endings {
		if len(word) >= minStemLength+len(ending) && strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}
