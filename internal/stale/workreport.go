package stale

// This file recognises a note, or a section, that reports on one piece of work: a sprint, a review, or a plan.
// Most of what such a report names is part of its story. But it may also say where something is now, and that counts.

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// numberedWorkPattern matches "Sprint 3", "wave7c", "task_b15" and "PR #12".
var numberedWorkPattern = sync.OnceValue(func() *regexp.Regexp {
	const unit = `(batch|iteration|milestone|phase|pr|review|round|session|sprint|task|wave)`
	return regexp.MustCompile(`(?i)(^|[^a-z])` + unit + `([ _-][a-z#]?)?\d`)
})

func namesNumberedWork(title string) bool {
	return numberedWorkPattern().MatchString(title)
}

// reportNameEndings mark a note as a report if its file's name ends in one.
// A plain "plan" or "review" is not among them, since pricing-plan.md and code-review.md are about the present.
var reportNameEndings = []string{
	"applied", "checkpoint", "complete", "completed", "findings", "implemented", "results",
	"implementation plan", "implementation progress", "implementation summary",
	"migration plan", "refactor plan", "refactoring plan",
}

// finishedWords say that a piece of work is over.
// "Shipped" is not among them, since a note that opens with it tends to go on to describe the feature as it is.
var finishedWords = []string{
	"complete", "completed", "done", "finished", "fixed", "implemented", "merged", "resolved", "reviewed", "완료",
}

// isWorkReport reports whether a whole note is about one piece of work, by its name or by how it opens.
func isWorkReport(file *parse.File) bool {
	name := strings.TrimSuffix(strings.ToLower(path.Base(file.Path)), ".md")
	if name == "memory" {
		return false // an index opens with entries about other notes
	}
	spacedName := " " + strings.Join(strings.FieldsFunc(name, isNotLetter), " ")
	endsName := func(ending string) bool { return strings.HasSuffix(spacedName, " "+ending) }
	if namesNumberedWork(name) || slices.ContainsFunc(reportNameEndings, endsName) {
		return true
	}
	return slices.ContainsFunc(openingOf(file), saysWorkIsFinished)
}

// openingOf returns a note's description, and the first lines of its body that have text.
func openingOf(file *parse.File) []string {
	const (
		maxLines = 5
		maxBytes = 2000
	)
	opening := []string{file.Frontmatter.Description}
	for line := range strings.Lines(textfile.Head(file.Text[file.Frontmatter.End:], maxBytes)) {
		if strings.TrimSpace(line) != "" {
			opening = append(opening, line)
		}
	}
	return opening[:min(len(opening), maxLines)]
}

// saysWorkIsFinished is true for "Status: done" and "Completed on 2026-03-02".
// A dated list item is one event among others, and says nothing about the rest of the note.
func saysWorkIsFinished(line string) bool {
	words := strings.FieldsFunc(proseOf(line), isNotLetter)
	if len(words) > 1 && words[0] == "status" {
		return slices.Contains(finishedWords, words[1])
	}
	return markdown.ListMarker(line) == 0 && hasDate(line) && containsAny(words, finishedWords)
}

// placePattern matches text that ends in words such as "lives in", "is defined in", "see" or "Location:".
var placePattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		verb    = `(is|are|lives?|sits?|runs?|comes?)( \w+){0,2} (in|at|under|from)`
		command = `(see|use|run|call|edit|read|location)`
	)
	return regexp.MustCompile(`(?i)\b(` + verb + `|` + command + `)[\s:*\x60\[(]*$`)
})

// pointsToThePresent reports whether the words before a mention send the reader to it now.
func pointsToThePresent(before string) bool {
	return placePattern().MatchString(before)
}
