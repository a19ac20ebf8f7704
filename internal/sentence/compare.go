package sentence

import (
	"slices"
	"unicode/utf8"
)

// termsPerExtra limits added detail: a sentence may add one term for every three of the claim's.
const termsPerExtra = 3

// Equals reports whether each of two sentences says the other.
func (m Meaning) Equals(other Meaning) bool {
	return m.Says(other) && other.Says(m)
}

// Says reports whether m states all that claim does, and adds only detail.
// Detail is a few words within the claim's own phrases, or an alternative that is ruled out.
func (m Meaning) Says(claim Meaning) bool {
	if len(claim.terms) == 0 {
		return false
	}
	return m.containsTermsOf(claim) && !m.swapsRolesOf(claim) && m.addsOnlyDetailTo(claim) && !m.denies(claim)
}

func (m Meaning) has(t term) bool {
	return slices.Contains(m.terms, t)
}

// containsTermsOf reports whether m has every term of claim, in the same order if order matters to either.
func (m Meaning) containsTermsOf(claim Meaning) bool {
	remaining := m.terms
	for _, t := range claim.terms {
		at := slices.Index(remaining, t)
		if at < 0 {
			return false
		}
		if m.isOrdered || claim.isOrdered {
			remaining = remaining[at+1:]
		}
	}
	return true
}

// swapsRolesOf reports whether m has three of claim's terms in reverse order, as in "A calls B" and "B calls A".
// Moving a whole phrase, as in "For sessions, use Redis", never reverses three.
func (m Meaning) swapsRolesOf(claim Meaning) bool {
	var positions []int
	for _, t := range claim.terms {
		at := slices.Index(m.terms, t)
		if !slices.Contains(positions, at) {
			positions = append(positions, at)
		}
	}
	for i := 1; i < len(positions)-1; i++ {
		if slices.Max(positions[:i]) > positions[i] && positions[i] > slices.Min(positions[i+1:]) {
			return true
		}
	}
	return false
}

// addsOnlyDetailTo reports whether the terms that claim lacks are few, and leave its sense alone.
func (m Meaning) addsOnlyDetailTo(claim Meaning) bool {
	extras := 0
	for i, t := range m.terms {
		isAlternative := t.negated && i > 0 // as in "Redis (not Memcached)"
		if claim.has(t) || isAlternative {
			continue
		}
		isVerb := i == 0 // a first word most often is
		isCondition := !m.sharesPhraseWith(claim, i)
		if isVerb || isCondition || slices.Contains(qualifiers, t.stem) || isHedge(t.stem) {
			return false
		}
		extras++
	}
	return extras*termsPerExtra <= len(claim.terms)
}

// denies reports whether m turns a negation on the claim itself, as in "Redis for sessions is not allowed".
func (m Meaning) denies(claim Meaning) bool {
	endsInNegation := m.terms[len(m.terms)-1] == negation
	if endsInNegation && !claim.has(negation) {
		return true
	}
	for i, t := range m.terms {
		if t.negated && !claim.has(t) && m.sharesPhraseWith(claim, i) {
			return true
		}
	}
	return false
}

// sharesPhraseWith reports whether the phrase of m's term at index also has a term of claim.
func (m Meaning) sharesPhraseWith(claim Meaning, index int) bool {
	for i, t := range m.terms {
		if m.phrases[i] == m.phrases[index] && claim.has(t) {
			return true
		}
	}
	return false
}

// isHedge reports whether a stem is that of a word such as "rejected", which reports a claim and does not make it.
func isHedge(stem string) bool {
	const shortestStem = 3
	if utf8.RuneCountInString(stem) < shortestStem {
		return false
	}
	// The lists are of whole words, so put back the endings that stemming takes off.
	for _, ending := range []string{"", "d", "ed", "ped"} {
		word := stem + ending
		if isDismissal(word) || mayBeDismissal(word) || isProhibition(word) {
			return true
		}
	}
	return false
}
