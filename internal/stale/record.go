package stale

// This file recognises a record of finished work, such as a list of the files that a task changed.
// Such a record stays true when the files are gone.

import (
	"slices"
	"strings"
	"time"

	"github.com/claude-memories/claude-memories/internal/markdown"
)

// recordPhrases mark a heading, or a line that introduces a list, as the title of a record.
var recordPhrases = []string{
	"files changed", "files created", "files modified", "files touched", "files updated",
	"changed files", "created files", "modified files", "new files",
	"changes made", "what was", "completed", "완료", "已完成",
	"recent changes", "fixes applied", "achievements", "accomplishments",
}

// These mark a title, or a list item, as a record if they are its first word.
// There are fewer for titles, since one such as "Updated design" describes the present.
var (
	recordTitleWords = []string{"added", "created", "modified", "old"}
	recordItemWords  = []string{
		"added", "changed", "created", "extracted", "fixed", "implemented", "introduced", "modified", "refactored",
		"rewrote", "updated",
	}
)

// isRecordTitle reports whether a heading, or a line that introduces a list, puts what follows in the past.
func isRecordTitle(title string) bool {
	isTickedOff := strings.HasSuffix(strings.TrimSpace(title), "✅")
	if isTickedOff || hasDate(title) {
		return true
	}
	prose := proseOf(title)
	first := firstWord(prose)
	if slices.Contains(recordTitleWords, first) || slices.Contains(removalWords, first) {
		return true
	}
	return slices.ContainsFunc(recordPhrases, func(phrase string) bool { return strings.Contains(prose, phrase) })
}

// isInRecordEntry reports whether the text at offset is in a line that starts with a date, or in a list item that
// tells of finished work, by its own start or by the line that introduces its list.
func isInRecordEntry(text string, offset int) bool {
	const reach = 2000
	lines := strings.Split(text[max(0, offset-reach):offset], "\n")
	item := strings.TrimSpace(lines[len(lines)-1]) + " "
	marker := markdown.ListMarker(item)
	content := strings.TrimLeft(item[marker:], "*[( ")
	switch {
	case hasDate(content[:min(len(content), len(time.DateOnly))]):
		return true
	case marker == 0:
		return false
	case strings.HasPrefix(content, "✅") || strings.HasPrefix(item[marker:], "[x]"):
		return true
	case slices.Contains(recordItemWords, firstWord(proseOf(content))):
		return true
	}
	for _, line := range slices.Backward(lines) {
		isInList := strings.TrimSpace(line) == "" || line[0] <= ' ' || markdown.ListMarker(line) > 0
		if !isInList {
			return strings.HasSuffix(strings.TrimRight(line, "* \r"), ":") && isRecordTitle(line)
		}
	}
	return false
}

// isFinishedRow reports whether a mention is in a row of a table that has a cell such as "Done".
// A tick alone does not count, since tables also use it for "supported".
func isFinishedRow(before, after string) bool {
	if !strings.HasPrefix(strings.TrimSpace(before), "|") {
		return false
	}
	for cell := range strings.SplitSeq(strings.ToLower(before+after), "|") {
		if slices.Contains(finishedWords, strings.TrimFunc(cell, isNotLetter)) {
			return true
		}
	}
	return false
}

// startsWithChange is true for what follows the path in "`pool.go`: added a limit".
// "Updated" and "created" do not count, because they also tell how a file is kept, as in "updated nightly".
func startsWithChange(after string) bool {
	remark := strings.TrimLeft(after, "`* ")
	isSetOff := strings.IndexAny(remark, ":-–—") == 0
	return isSetOff && slices.Contains([]string{"added", "modified", "refactored"}, firstWord(proseOf(remark)))
}

func firstWord(text string) string {
	for word := range strings.FieldsFuncSeq(text, isNotLetter) {
		return word
	}
	return ""
}
