package suggest

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
)

// A meaning is what a sentence says, as far as its words can tell.
type meaning struct {
	terms []term
	// phrases[i] numbers the phrase of terms[i]. A preposition or a comma starts a new one.
	phrases []int
	// isOrdered is true when its words relate to each other by their order, as in "A before B".
	isOrdered bool
}

type term struct {
	stem    string
	negated bool
}

func wordSet(list string) func(word string) bool {
	listed := strings.Fields(list)
	return func(word string) bool { return slices.Contains(listed, word) }
}

var (
	negates = wordSet("no not never without cannot avoid nor neither не нет без никогда não nunca sem nicht kein keine pas jamais 안 못")
	// opposes sets what follows against the rest, as in "from Express to Fastify".
	opposes = wordSet("from instead than over")
	// qualifies lists the stop words that turn a rule into another.
	qualifies = wordSet("before after until under above below more most few off up down out only or if unless except some can may might could maybe perhaps was were had")
	// relates lists the words around which order matters.
	relates = wordSet("and or before after until than over from to into instead then if")
	// introduces lists the words that start a phrase.
	introduces = wordSet("to for in on at by with as of into and but or when while if")

	idioms = strings.NewReplacer("used to ", "formerly ", "We used ", "formerly ", "we used ", "formerly ", "can not ", "not ", "Can not ", "not ")
)

func meaningOf(sentence string) meaning {
	var m meaning
	text := idioms.Replace(spellOut(textfile.Head(sentence, longestStatement)))
	negated, negatedOne, phrase, numbers, end := false, false, 0, 0, 0
	add := func(t term) { m.terms, m.phrases = append(m.terms, t), append(m.phrases, phrase) }
	for start, written := range words.Split(text) {
		word, gap := words.Fold(written), text[end:start]
		end = start + len(written)
		if punctuated := strings.ContainsAny(gap, ",;:()—–，。；") || strings.Contains(gap, ". "); punctuated || introduces(word) {
			if phrase++; punctuated || negatedOne {
				negated, negatedOne = false, false
			}
		}
		m.isOrdered = m.isOrdered || relates(word)
		switch {
		case negates(word) || opposes(word):
			negated, negatedOne = true, false
			add(term{negated: true}) // it may have nothing after it
		case words.IsUnspaced(word): // Japanese negates in its endings, so a phrase must match whole
			add(term{word, negated})
		case qualifies(word) || word == "on" && !strings.HasPrefix(text[end:], " "):
			add(term{stem: word})
		case !isFiller(word):
			negatedOne = negated
			add(term{signsOf(gap, word, text[end:]) + words.English.Stem(word), negated})
			if word[0] <= '9' {
				numbers++
			}
		}
	}
	m.isOrdered = m.isOrdered || numbers > 1
	return m
}

// signsOf keeps what tells C from C++, and $5 from -5 or <5.
func signsOf(before, word, after string) string {
	signs := after[:len(after)-len(strings.TrimLeft(after, "+#%"))]
	if bare := strings.TrimLeft(before, " ,;:()"); word[0] <= '9' && (bare != "-" || before != bare) {
		signs += strings.TrimSpace(strings.Trim(bare, "`*\"'—–/"))
	}
	return signs
}

// equals reports whether two sentences have the same words, in the same order where that matters.
func (m meaning) equals(other meaning) bool {
	return m.says(other) && other.says(m)
}

// says reports whether m holds all that other does, and adds only detail:
// a few words within its phrases, or what is ruled out.
func (m meaning) says(other meaning) bool {
	if len(other.terms) == 0 || !m.holds(other) {
		return false
	}
	extra := 0
	for i, t := range m.terms {
		if slices.Contains(other.terms, t) || t.negated && i > 0 {
			continue
		}
		// A first word is most often the verb, and a phrase of its own is a condition.
		if extra++; i == 0 || qualifies(t.stem) || isHedge(t.stem) || !m.sharesPhrase(i, other) {
			return false
		}
	}
	endsInNegation := m.terms[len(m.terms)-1] == term{negated: true} && !slices.Contains(other.terms, term{negated: true})
	return extra*3 <= len(other.terms) && !endsInNegation && !m.negatesAloud(other)
}

func (m meaning) holds(other meaning) bool {
	rest := m.terms
	for _, t := range other.terms {
		at := slices.Index(rest, t)
		if at < 0 {
			return false
		}
		if m.isOrdered || other.isOrdered {
			rest = rest[at+1:]
		}
	}
	return !m.swapsRoles(other)
}

// swapsRoles reports whether three of other's terms stand in reverse, as in "A calls B" and "B calls A".
// A phrase that is only moved, as in "For sessions, use Redis", reverses no three.
func (m meaning) swapsRoles(other meaning) bool {
	var places []int
	for _, t := range other.terms {
		if at := slices.Index(m.terms, t); !slices.Contains(places, at) {
			places = append(places, at)
		}
	}
	for i := 1; i < len(places)-1; i++ {
		if slices.Max(places[:i]) > places[i] && places[i] > slices.Min(places[i+1:]) {
			return true
		}
	}
	return false
}

func (m meaning) sharesPhrase(index int, other meaning) bool {
	for i, t := range m.terms {
		if m.phrases[i] == m.phrases[index] && slices.Contains(other.terms, t) {
			return true
		}
	}
	return false
}

// negatesAloud reports whether a negation that other lacks stands in one of its phrases, as in "Redis is not allowed".
func (m meaning) negatesAloud(other meaning) bool {
	for i, t := range m.terms {
		if t.negated && !slices.Contains(other.terms, t) && m.sharesPhrase(i, other) {
			return true
		}
	}
	return false
}

func isHedge(stem string) bool {
	return utf8.RuneCountInString(stem) > 2 && (hedges(stem) || hedges(stem+"ed") || hedges(stem+"d") || hedges(stem+"ped"))
}

// stems returns the distinct things that a sentence speaks of, for or against.
func (m meaning) stems() []string {
	var stems []string
	for _, t := range m.terms {
		if t.stem != "" && !slices.Contains(stems, t.stem) {
			stems = append(stems, t.stem)
		}
	}
	return stems
}

func shared(these, those []string) []string {
	return slices.DeleteFunc(slices.Clone(these), func(stem string) bool { return !slices.Contains(those, stem) })
}

// plainWords returns text in a form that ignores letter case, spacing, emphasis and a final stop.
func plainWords(text string) string {
	bare := strings.Map(func(r rune) rune {
		if r == '`' || r == '*' {
			return -1
		}
		return r
	}, words.Fold(text))
	return strings.TrimRight(oneLine(bare), ". 。")
}
