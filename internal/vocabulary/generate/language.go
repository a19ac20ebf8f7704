package main

import (
	"regexp"

	"github.com/claude-memories/claude-memories/internal/words"
)

// A language says how to read the projects of one group.
type language struct {
	// stemmer gives the stems and the stop words. As in ranking, English serves for the other scripts too.
	stemmer words.Language
	// skipASCII is set for a language with its own script, whose ASCII words the English group judges better.
	skipASCII bool
	// sampleSize is the number of terms to take from each project.
	sampleSize int
}

// Outside English, few public stores are large enough to fill a full sample.
const (
	fullSample  = 7500
	smallSample = 3000
)

// languages holds each language under its ISO 639-1 code.
var languages = map[string]language{
	"en": {stemmer: words.English, sampleSize: fullSample},
	"es": {stemmer: words.Spanish, sampleSize: smallSample},
	"ja": {stemmer: words.English, sampleSize: smallSample, skipASCII: true},
	"ko": {stemmer: words.English, sampleSize: smallSample, skipASCII: true},
	"pt": {stemmer: words.Portuguese, sampleSize: smallSample},
	"ru": {stemmer: words.English, sampleSize: smallSample, skipASCII: true},
	"zh": {stemmer: words.English, sampleSize: smallSample, skipASCII: true},
}

// urlPattern matches only ASCII, because Chinese and Japanese text can follow a URL without a space.
var urlPattern = regexp.MustCompile(`(?i)\b[a-z][a-z0-9+]*://[[:graph:]]+`)

// terms returns the terms of a text in order, as ranking forms them, without those of its URLs.
func (l language) terms(text string) []string {
	var terms []string
	for _, word := range words.Split(urlPattern.ReplaceAllString(text, " ")) {
		for part := range words.Parts(word) {
			skipped := l.skipASCII && words.IsASCII(part)
			if !skipped && !l.stemmer.IsStop(part) {
				terms = append(terms, l.stemmer.Stem(part))
			}
		}
	}
	return terms
}
