package main

import (
	"fmt"
	"maps"
	"slices"
)

// A term must pass both limits to be listed. They keep the table small, and free of any one project's words.
const (
	minShare    = 0.15
	minProjects = 4
)

// A group holds one sample for each project of a language.
type group []sample

// shares maps a term to the share of projects that use it.
type shares map[string]float64

// commonTerms returns the terms that enough of the group's projects use.
func (g group) commonTerms() shares {
	projectsUsing := map[string]int{}
	for _, terms := range g {
		distinct := slices.Compact(slices.Sorted(slices.Values(terms)))
		for _, term := range distinct {
			projectsUsing[term]++
		}
	}
	common := shares{}
	for term, projects := range projectsUsing {
		share := float64(projects) / float64(len(g))
		if projects >= minProjects && share >= minShare {
			common[term] = share
		}
	}
	return common
}

// raiseTo gives each term the higher of its two shares.
func (s shares) raiseTo(other shares) {
	for term, share := range other {
		s[term] = max(s[term], share)
	}
}

// table returns the shares in the form that package vocabulary searches.
func (s shares) table() []byte {
	var text []byte
	for _, term := range slices.Sorted(maps.Keys(s)) {
		text = fmt.Appendf(text, "%s %.2f\n", term, s[term])
	}
	return text
}
