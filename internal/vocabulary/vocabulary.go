// Package vocabulary tells how ordinary a term is in the notes of coding agents.
//
// A word such as "branch" or "config" can be rare inside one small store and still say nothing about
// the subject of a note, because every project uses it. [Share] reveals such words: it returns the
// share of unrelated projects whose notes use a term.
//
// # Method
//
// The shares are in shares.txt. They come from the public repositories in sources.txt, each from a
// different owner. A project's text is its agents' memory notes, with its CLAUDE.md, AGENTS.md and
// .claude/rules where the notes are too short. Only the files in the project's main language count.
//
// A large project uses more words than a small one, so every project gives a sample of the same size,
// spread over its files, with URLs and stop words left out. The sample is 7,500 terms in English, and
// 3,000 in the other languages, whose public stores are smaller. A project that cannot fill it is left out.
//
// Each language is a group of its own, so a Japanese term is judged among Japanese projects. The table
// lists a term if at least 15% of a group's projects use it, and at least four, which keeps out the words
// of any one project or person. A term's share is its highest over the groups. ASCII terms do not count
// in Chinese, Japanese, Korean and Russian projects, neither for the sample nor for the table.
//
// # Limits
//
// Shares outside English are coarse. Those groups have about ten projects each, so their lowest listed share
// is 0.3 to 0.5, and their smaller sample makes a word seem rarer than an equally ordinary English one.
// A Portuguese or Spanish stem can raise the English term of the same spelling, as "fonte" does for "font".
// French and German have no group, because too few projects were large enough.
//
// # Rebuilding the table
//
// The table holds stems, so rebuild it when package words changes how it splits or stems. Put the
// Markdown files of each project in a folder CORPUS/LANGUAGE/PROJECT, with the language codes of
// sources.txt, and run:
//
//	go run ./internal/vocabulary/generate -o internal/vocabulary/shares.txt CORPUS/*/*
package vocabulary

import (
	_ "embed"
	"strconv"
	"strings"
)

// table has one line for each term: the term, a space and its share. The lines are sorted by their bytes.
// Share searches the text as it is, so the program spends no time on it at start-up.
//
//go:embed shares.txt
var table string

// Share returns the share of projects whose notes use a term, from 0 to 1. It is 0 for a term that is not listed.
// A term is what ranking compares: the stem, in the store's language, of one of a word's parts.
func Share(term string) float64 {
	// Each step compares the line in the middle of the remaining lines, and keeps those on one side of it.
	for lines := table; lines != ""; {
		start := strings.LastIndexByte(lines[:len(lines)/2], '\n') + 1
		line, after, _ := strings.Cut(lines[start:], "\n")
		listed, share, _ := strings.Cut(line, " ")
		switch {
		case term < listed:
			lines = lines[:start]
		case term > listed:
			lines = after
		default:
			return parseShare(share)
		}
	}
	return 0
}

// parseShare reads the number in a line of the table. A test checks that every line has one.
func parseShare(text string) float64 {
	share, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0
	}
	return share
}
