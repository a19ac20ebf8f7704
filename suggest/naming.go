package suggest

import (
	"cmp"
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

// tellingWords returns the words of a claim that make a file name. Those that
// belong together, such as "opt-in" and "before deploy", are joined, so that no cut parts them.
func tellingWords(claim string) []string {
	const surelyKept = 5
	language := words.Detect(textfile.Head(claim, longestDescription))
	var telling []string
	bound, deniesSubject := "", false
	all := compounds(contrasts.Replace(textfile.Head(headOf(claim), longestStatement)))
	for i, word := range all {
		// In "… must never be logged", but not "… that are not logged", the name would lie without the ending.
		if len(telling) >= surelyKept && reverses(word) && isAuxiliary(all[i-1]) && !opensClause(all[i-2]) {
			deniesSubject = true
		}
		switch {
		case negates(word) || bindsNext(word):
			bound += word + "-"
		case isParticle(word) || !isFiller(word) && (!language.IsStop(word) || len(word) == 1):
			at := len(telling)
			if deniesSubject {
				at = 0
			}
			telling, bound, deniesSubject = slices.Insert(telling, at, bound+word), "", false
		}
	}
	if bound != "" {
		telling = append(telling, strings.TrimSuffix(bound, "-"))
	}
	return telling
}

// compounds is foldedWords, but for words that a hyphen joins.
func compounds(text string) []string {
	text = spellOut(text)
	var found []string
	end := 0
	for start, word := range words.Split(text) {
		if len(found) > 0 && text[end:start] == "-" {
			found[len(found)-1] += "-" + words.Fold(word)
		} else {
			found = append(found, words.Fold(word))
		}
		end = start + len(word)
	}
	return found
}

var (
	contrasts   = strings.NewReplacer(" rather than ", " not ", " instead of ", " not ")
	bindsNext   = wordSet("before after until unless only except over under")
	isParticle  = wordSet("out off")
	isAuxiliary = wordSet("is are was were must should may can shall will")
	opensClause = wordSet("that which who and but or they it")
	forbids     = wordSet("forbidden prohibited banned disallowed rejected deprecated")
)

func reverses(word string) bool { return negates(word) || forbids(word) }

// foldedWords spells out "n't", whose "t" would otherwise be all that is left of a negation.
func foldedWords(text string) []string {
	var folded []string
	for _, word := range words.Split(spellOut(text)) {
		folded = append(folded, words.Fold(word))
	}
	return folded
}

func spellOut(text string) string {
	if text = strings.ReplaceAll(text, "n’t", "n't"); !strings.Contains(text, "n't") {
		return text
	}
	return strings.NewReplacer("can't", "can not", "Can't", "Can not", "won't", "will not", "n't", " not").Replace(text)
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

// nameFor returns a short name. It ends where a phrase does, and keeps a negation however late that comes.
func nameFor(claim string) string {
	const shortest, longest, longestWhole = 20, 60, 80
	name := headOf(claim)
	if textfile.Units(name) > longestWhole {
		short := strings.TrimSuffix(textfile.Shorten(name, longest), "…")
		for rest, last, ok := cutLastWord(short); ok && len(rest) >= shortest; rest, last, ok = cutLastWord(rest) {
			if isFiller(words.Fold(last)) && isBalanced(rest) {
				short = rest
				if _, before, _ := cutLastWord(rest); !isFiller(words.Fold(before)) {
					break
				}
			}
		}
		dropped := foldedWords(textfile.Head(name[len(short):], longestStatement))
		if at := slices.IndexFunc(dropped, reverses); at >= 0 {
			short += " … " + strings.Join(dropped[at:min(at+2, len(dropped))], " ")
		}
		name = short
	}
	return capitalise(cmp.Or(strings.TrimRight(name, " .,;:—–-"), name))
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
	isOrdinary := words.English.IsStop(first) || words.CurrencyOf(first) != words.Rare || slices.Contains(fillers, first) || !words.IsASCII(first)
	r, size := utf8.DecodeRuneInString(text)
	if text == "" || !isOrdinary {
		return text
	}
	return string(unicode.ToUpper(r)) + text[size:]
}
