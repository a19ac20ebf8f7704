package suggest

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
)

// fillers frame a statement, and say nothing of its subject.
var fillers = []string{
	"use", "uses", "used", "using", "always", "decide", "decided", "decision", "choose", "chose", "chosen",
	"agreed", "need", "needs", "able", "going", "please", "remember", "currently",
}

func isFiller(word string) bool {
	return slices.Contains(fillers, word) || words.English.IsStop(word) && utf8.RuneCountInString(word) > 1 && !negates(word) ||
		word == "a" || word == "i" || word == "s"
}

// tellingWords returns the words of a claim that make a file name. A negation is among them, or the name would lie.
func tellingWords(claim string) []string {
	language := words.Detect(claim)
	var telling []string
	for _, word := range foldedWords(headOf(claim)) {
		if negates(word) || !isFiller(word) && (!language.IsStop(word) || len(word) == 1) {
			telling = append(telling, word)
		}
	}
	return telling
}

// foldedWords spells out "n't", whose "t" would otherwise be all that is left of a negation.
func foldedWords(text string) []string {
	var folded []string
	for _, word := range words.Split(spellOut(text)) {
		folded = append(folded, words.Fold(word))
	}
	return folded
}

func spellOut(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "n’t", "n not"), "n't", "n not")
}

// headOf returns a claim's first clause, or more where that alone says too little.
func headOf(claim string) string {
	const fewestWords, shortEnough = 3, 40
	if len(claim) <= shortEnough {
		return claim
	}
	telling := 0
	for start, word := range words.Split(claim) {
		if !isFiller(words.Fold(word)) {
			telling++
		}
		if words.IsUnspaced(word) {
			telling += utf8.RuneCountInString(word) / 3
		}
		head, rest := claim[:start+len(word)], claim[start+len(word):]
		if len(head) > longestDescription {
			break
		}
		for _, boundary := range [...]string{" (", "; ", " — ", " – ", " - ", ". ", ", ", ": ", "，", "。", "；", "（"} {
			if telling >= fewestWords && strings.HasPrefix(rest, boundary) && isBalanced(head) {
				return head
			}
		}
	}
	return claim
}

// nameFor returns a short name, which ends on a whole and telling word.
func nameFor(claim string) string {
	const longest = 60
	name := headOf(claim)
	if short := strings.TrimSuffix(textfile.Shorten(name, longest), "…"); len(short) < len(name)-len("…") {
		name = short
		for {
			rest, last, ok := cutLastWord(name)
			if !ok || !isFiller(words.Fold(last)) && isBalanced(name) && strings.Trim(last, "0123456789—–-+") != "" {
				break
			}
			name = rest
		}
	}
	if trimmed := strings.TrimRight(name, " .,;:"); trimmed != "" {
		name = trimmed
	}
	return capitalise(name)
}

// isBalanced reports whether text closes every bracket and code span that it opens.
func isBalanced(text string) bool {
	count := func(mark string) int { return strings.Count(text, mark) }
	return count("(")+count("[")+count("{") <= count(")")+count("]")+count("}") && count("`")%2 == 0
}

func cutLastWord(text string) (rest, last string, ok bool) {
	at := strings.LastIndexByte(text, ' ')
	return text[:max(at, 0)], text[at+1:], at > 0
}

// capitalise leaves alone a first word that may be an identifier, such as npm-check or iOS.
func capitalise(text string) string {
	first, _, _ := strings.Cut(text, " ")
	isOrdinary := words.English.IsStop(first) || words.CurrencyOf(first) != words.Rare || slices.Contains(fillers, first) || !words.IsASCII(first) ||
		first == "tentative" || first == "superseded"
	r, size := utf8.DecodeRuneInString(text)
	if text == "" || !isOrdinary {
		return text
	}
	return string(unicode.ToUpper(r)) + text[size:]
}
