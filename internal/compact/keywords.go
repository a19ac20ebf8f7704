package compact

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/words"
)

// A vocabulary counts the blocks of MEMORY.md in which each word occurs. The keys are in lower case.
type vocabulary map[string]int

func vocabularyOf(o *outline) vocabulary {
	const mostBlocks = 2000
	counts := vocabulary{}
	for _, text := range openings(spread(o.blocks, mostBlocks)) {
		for _, word := range tellingWords(text) {
			counts[words.Fold(word)]++
		}
	}
	return counts
}

// A keyword is a word that may describe some texts.
type keyword struct {
	written string
	// texts holds the indexes of the texts that have the word.
	texts []int
	score float64
}

// keywords returns the words that best tell some texts from the rest of MEMORY.md, without those in a name.
// A word comes early if it occurs in a text that no earlier word does, so that a short list covers many texts.
func (v vocabulary) keywords(texts []string, name string) []string {
	const most = 12
	candidates := v.candidates(texts, phraseOf(name))
	isCovered := make([]bool, len(texts))
	var covering, others []string
	for _, candidate := range candidates {
		if !slices.ContainsFunc(candidate.texts, func(i int) bool { return !isCovered[i] }) {
			others = append(others, candidate.written)
			continue
		}
		covering = append(covering, candidate.written)
		for _, i := range candidate.texts {
			isCovered[i] = true
		}
	}
	return append(covering, others...)[:min(len(candidates), most)]
}

// candidates returns the words of some texts, the best first. A good word is frequent in the texts, rare in the
// rest of MEMORY.md, and written like a name.
func (v vocabulary) candidates(texts []string, excluded phrase) []*keyword {
	var found []*keyword
	byWord := map[string]*keyword{}
	for i, text := range texts {
		for _, word := range tellingWords(text) {
			key := words.Fold(word)
			if excluded.hasAny(key) {
				continue
			}
			if byWord[key] == nil {
				byWord[key] = &keyword{written: word}
				found = append(found, byWord[key])
			}
			byWord[key].texts = append(byWord[key].texts, i)
		}
	}
	for key, candidate := range byWord {
		count := len(candidate.texts)
		candidate.score = float64(count*count) / float64(max(count, v[key]))
		first, _ := utf8.DecodeRuneInString(candidate.written)
		switch {
		case looksLikeName(candidate.written):
			candidate.score *= 2
		case unicode.IsLower(first):
			candidate.score /= 2
		}
	}
	slices.SortStableFunc(found, func(a, b *keyword) int { return cmp.Compare(b.score, a.score) })
	return found
}

// tellingWords returns each word of a text that could name a subject, once and as it is written.
func tellingWords(text string) []string {
	const shortest, longest, mostDigits = 3, 24, 1
	var found []string
	for _, written := range words.Split(text) {
		word := words.Fold(written)
		isWord := len(word) >= shortest && len(word) <= longest && utf8.RuneCountInString(word) > 1
		isTelling := isWord && !words.English.IsStop(word) && words.FrequencyOf(word) == words.Rare
		if isTelling && words.CountDigits(word) <= mostDigits && !containsFold(found, written) {
			found = append(found, written)
		}
	}
	return found
}

// looksLikeName reports whether a word is an identifier or a short acronym, such as "retryCount" or "OIDC".
// A longer word in capitals is more often stress, and a first capital may only start a sentence.
func looksLikeName(word string) bool {
	const longestAcronym = 4
	if !words.IsASCII(word) || !strings.ContainsFunc(word[1:], unicode.IsUpper) {
		return false
	}
	return len(word) <= longestAcronym || strings.ContainsFunc(word, unicode.IsLower)
}
