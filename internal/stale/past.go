package stale

// This file tells a note that describes the project from one that tells of its past.
// Two thirds of the mentions of a file that is gone are of the second kind, and are right as they stand.

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/superseded"
	"github.com/claude-memories/claude-memories/parse"
)

// datePattern matches 2026-03-02, 2026-03, 20260302, 2026年3月, 02.03.2026, March 2026 and Mar 2, 2026.
var datePattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		year      = `20\d\d`
		month     = `(0[1-9]|1[0-2])`
		monthName = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*`
	)
	forms := []string{
		year + `[-/._]` + month,
		year + month + `[0-3]\d`,
		year + `[年년]`,
		`\d\d?[-/.]\d\d?[-/.]` + year,
		`(\b|_)` + monthName + `\.?[ _-](\d\d?(st|nd|rd|th)?,?[ _-])?` + year,
	}
	return regexp.MustCompile(`(?i)(^|\D)(` + strings.Join(forms, "|") + `)(\D|$)`)
})

func hasDate(text string) bool {
	return strings.Contains(text, "20") && datePattern().MatchString(text)
}

// logWords mark a file or a folder as a record of what happened.
var logWords = []string{
	"archive", "archived", "changelog", "devlog", "diary", "handoff", "handover", "journal", "postmortem", "retro",
	"retrospective", "session", "worklog",
}

// isLog reports whether a note's path in its store shows it to be a record of what happened.
func isLog(name string) bool {
	name = strings.ToLower(name)
	for word := range strings.FieldsFuncSeq(name, isNotLetter) {
		if slices.Contains(logWords, strings.TrimSuffix(word, "s")) {
			return true
		}
	}
	// As a last word these mean a record. Elsewhere they are a subject, as in log-levels.md.
	for part := range strings.SplitSeq(strings.TrimSuffix(name, ".md"), "/") {
		words := strings.FieldsFunc(part, isNotLetter)
		if len(words) > 0 && slices.Contains([]string{"log", "logs", "history"}, words[len(words)-1]) {
			return true
		}
	}
	return hasDate(name) || superseded.IsArchived(name)
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }

// A tenseReader tells, for one note, which of its mentions are about the past.
type tenseReader struct {
	file *parse.File
	// isSuperseded is true if the note says that it no longer applies.
	isSuperseded bool
	isWorkReport bool
	// These have an element for each heading of the note.
	inRecord, inNumberedWork []bool
}

func newTenseReader(file *parse.File) tenseReader {
	bodyStart := file.Frontmatter.End
	return tenseReader{
		file:           file,
		isSuperseded:   superseded.SaysOfItself(file.Text[:bodyStart], file.Text[bodyStart:]),
		isWorkReport:   isWorkReport(file),
		inRecord:       sectionsUnder(file, isRecordTitle),
		inNumberedWork: sectionsUnder(file, namesNumberedWork),
	}
}

// sectionsUnder tells, for each heading of a note, whether it matches or lies under a heading that does.
func sectionsUnder(file *parse.File, matches func(title string) bool) []bool {
	isUnder := make([]bool, len(file.Headings))
	matchedLevel := 0
	for i, heading := range file.Headings {
		if heading.Level <= matchedLevel {
			matchedLevel = 0
		}
		if matchedLevel == 0 && matches(file.At(heading.Span)) {
			matchedLevel = heading.Level
		}
		isUnder[i] = matchedLevel > 0
	}
	return isUnder
}

func (t tenseReader) isPast(span parse.Span) bool {
	if t.isSuperseded || t.isInSection(t.inRecord, span) || isInRecordEntry(t.file.Text, span.Start) {
		return true
	}
	before, after := textAround(t.file.Text, span)
	isInWorkReport := t.isWorkReport || t.isInSection(t.inNumberedWork, span)
	if isInWorkReport && !pointsToThePresent(before) {
		return true
	}
	if isFinishedRow(before, after) || startsWithChange(after) {
		return true
	}
	isStruckOut := strings.Count(before, "~~")%2 == 1
	return isStruckOut || t.isInComment(span) || startsWithArrow(after) || speaksOfThePast(before, after)
}

// isInSection reports whether span lies in one of the sections that [sectionsUnder] found.
func (t tenseReader) isInSection(sections []bool, span parse.Span) bool {
	heading := t.file.HeadingAbove(span.Start)
	return heading >= 0 && sections[heading]
}

func (t tenseReader) isInComment(span parse.Span) bool {
	comments := t.file.Syntax().Comments
	next := sort.Search(len(comments), func(i int) bool { return comments[i].End > span.Start })
	return next < len(comments) && comments[next].Start <= span.Start
}

// textAround returns the text on each side of span, as far as its paragraph, list item or table row goes.
func textAround(text string, span parse.Span) (before, after string) {
	const reach = 300
	before = text[max(0, span.Start-reach):span.Start]
	after = text[span.End:min(len(text), span.End+reach)]
	for end := len(before); ; {
		end = strings.LastIndexByte(before[:end], '\n')
		if end < 0 {
			break
		}
		if !continuesParagraph(before[:end], text[span.Start-len(before)+end+1:]) {
			before = before[end+1:]
			break
		}
	}
	for end := markdown.LineEnd(after, 0); end < len(after); end = markdown.LineEnd(after, end+1) {
		if !continuesParagraph(text[:span.End+end], after[end+1:]) {
			return before, after[:end]
		}
	}
	return before, after
}

// continuesParagraph reports whether the line that starts next carries on the one that ends previous.
func continuesParagraph(previous, next string) bool {
	next = strings.TrimLeft(next, " \t")
	afterBlankLine := previous == "" || strings.HasSuffix(previous, "\n")
	startsBlock := next == "" || strings.ContainsAny(next[:1], "\n#|") || markdown.ListMarker(next) > 0
	return !afterBlankLine && !startsBlock
}

// startsWithArrow is true for the first half of "`old.go` → `new.go`".
func startsWithArrow(after string) bool {
	after = strings.TrimLeft(after, "`*() ")
	for _, arrow := range []string{"→", "⇒", "->", "-->", "=>"} {
		if strings.HasPrefix(after, arrow) {
			return true
		}
	}
	return false
}

// removalWords say that something is gone, wherever they stand in its sentence.
var removalWords = []string{
	"deleted", "deprecated", "dropped", "former", "formerly", "gone", "migrated", "moved", "obsolete", "originally",
	"previously", "relocated", "removed", "renamed", "replaced", "replaces", "retired", "superseded", "supersedes",
	// German, Spanish, French, Portuguese and Russian
	"entfernt", "gelöscht", "umbenannt", "eliminado", "renombrado", "supprimé", "renommé", "removido",
	"удалён", "удален",
}

// removalPhrases do the same, but are not single words between spaces.
var removalPhrases = []string{
	"no longer", "used to be", "used to live", "not exist", "n't exist", "anymore", "any more",
	"promoted from", "ported from", "extracted from", "copied from", "split from", "split out of",
	"删除", "移除", "废弃", "重命名", "迁移", "削除", "廃止", "삭제", "제거",
}

// pastWords are so common that they count only close to the mention.
var pastWords = []string{"had", "legacy", "old", "was", "were"}

// speaksOfThePast reads the sentence of a mention, given the text on each side of it.
func speaksOfThePast(before, after string) bool {
	const nearWords = 4
	before, after = proseOf(sentenceEndingIn(before)), proseOf(sentenceStartingIn(after))
	sentence := before + " " + after
	if slices.ContainsFunc(removalPhrases, func(phrase string) bool { return strings.Contains(sentence, phrase) }) {
		return true
	}
	wordsBefore, wordsAfter := strings.FieldsFunc(before, isNotLetter), strings.FieldsFunc(after, isNotLetter)
	if containsAny(wordsBefore, removalWords) || containsAny(wordsAfter, removalWords) {
		return true
	}
	nearBefore := wordsBefore[max(0, len(wordsBefore)-nearWords):]
	nearAfter := wordsAfter[:min(nearWords, len(wordsAfter))]
	return containsAny(nearBefore, pastWords) || containsAny(nearAfter, pastWords)
}

func containsAny(words, wanted []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

// sentenceEndingIn returns the last sentence of text.
func sentenceEndingIn(text string) string {
	for i := len(text) - 1; i >= 0; i-- {
		if endsSentence(text[i:]) {
			return text[i:]
		}
	}
	return text
}

// sentenceStartingIn returns the first sentence of text, and also the second if that is about the same thing.
func sentenceStartingIn(text string) string {
	for i := range len(text) {
		if endsSentence(text[i:]) && !startsWithPronoun(text[i+1:]) {
			return text[:i]
		}
	}
	return text
}

func endsSentence(rest string) bool {
	return strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ".\n") || strings.HasPrefix(rest, "。")
}

func startsWithPronoun(sentence string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(sentence), " ")
	return slices.Contains([]string{"It", "That", "This", "These", "They", "Both"}, first)
}

// proseOf returns text in lower case, without its paths and identifiers: "src/old/was_seen.go" tells nothing.
func proseOf(text string) string {
	words := slices.DeleteFunc(strings.Fields(strings.ToLower(text)), func(word string) bool {
		isQuoted := strings.Count(word, "`") > 1
		return isQuoted || strings.ContainsAny(strings.Trim(word, "_"), `/\_`)
	})
	return strings.Join(words, " ")
}
