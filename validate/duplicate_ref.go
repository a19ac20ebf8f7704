package validate

import (
	"fmt"
	"sort"
	"strings"

	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/parse"
)

var duplicateRef = Rule{
	Code:     "DUPLICATE_REF",
	Severity: Warning,
	Summary:  "Two entries under the same heading lead to the same file and anchor.",
	Doc: "The second entry uses up the load limit and adds nothing. A passing mention does not count as an " +
		"entry. In a topic, only a line that exactly repeats the line above it is reported. If the two lines are " +
		"identical and in the same list, the fix removes the later one.",
	run: reportDuplicateRefs,
}

// maxLinesCompared limits the search for an identical line, so that one entry repeated many times stays cheap.
const maxLinesCompared = 8

func reportDuplicateRefs(p *pass) {
	for _, file := range p.files {
		lists := listTracker{text: file.Text}
		for _, repeat := range repeatedEntries(file) {
			repeat.listStart = lists.startOfList(repeat.line)
			reportDuplicateRef(p, file, repeat)
		}
	}
}

// A repeatedEntry is an entry for a file and anchor that already have one under the same heading.
type repeatedEntry struct {
	entry *parse.Reference
	line  parse.Span
	// earlierLines are the lines of the nearest such entries above it, in file order.
	earlierLines []parse.Span
	// listStart is where the entry's list starts. The same line in another list has a meaning of its own.
	listStart int
}

func repeatedEntries(file *parse.File) []repeatedEntry {
	if len(file.References) < 2 {
		return nil
	}
	type destination struct {
		heading      int
		path, anchor string
	}
	var repeats []repeatedEntry
	linesFor := make(map[destination][]parse.Span, len(file.References))
	for i := range file.References {
		entry := &file.References[i]
		isWorkingEntry := entry.IsEntry && entry.Status == parse.Found && entry.Form != parse.Mention
		// The two sides of a merge conflict often list the same file, and MERGE_CONFLICT reports that.
		if !isWorkingEntry || isInConflict(file, entry.Span.Start) {
			continue
		}
		key := destination{heading: file.HeadingAbove(entry.Span.Start), path: entry.Path, anchor: entry.Anchor}
		line := file.Line(entry.Span.Start)
		earlier := linesFor[key]
		linesFor[key] = append(earlier, line)
		if len(earlier) > 0 {
			nearest := earlier[max(0, len(earlier)-maxLinesCompared):]
			repeats = append(repeats, repeatedEntry{entry: entry, line: line, earlierLines: nearest})
		}
	}
	return repeats
}

func isInConflict(file *parse.File, offset int) bool {
	conflicts := file.Syntax().Conflicts
	next := sort.Search(len(conflicts), func(i int) bool { return conflicts[i].End >= offset })
	return next < len(conflicts) && conflicts[next].Start <= offset
}

func reportDuplicateRef(p *pass, file *parse.File, repeat repeatedEntry) {
	// A topic may well link to one file twice, as in the steps of a procedure. There, only a doubled line is a mistake.
	isTopic := file != p.store.Memory
	original, isCopy := repeat.identicalLine(file, isTopic)
	if isTopic && !isCopy {
		return
	}

	entry := repeat.entry
	firstLine := file.Position(repeat.earlierLines[0].Start).Line
	found := problem{
		file:    file,
		span:    entry.Span,
		subject: entry.Path + "#" + entry.Anchor,
		message: p.nameOf(entry.Path) + " already has an entry under this heading",
		hint:    fmt.Sprintf("merge this entry into the one on line %d", firstLine),
	}
	if isCopy && repeat.isOneLine(file) {
		withLineFeedBefore := parse.Span{Start: repeat.line.Start - 1, End: repeat.line.End}
		found.hint = fmt.Sprintf("remove this copy of line %d", file.Position(original.Start).Line)
		found.fix = &replacement{span: withLineFeedBefore, text: ""}
	}
	p.report(found)
}

// identicalLine returns an earlier line of the same list that has the same text as the entry's line.
func (r repeatedEntry) identicalLine(file *parse.File, mustBeAdjacent bool) (parse.Span, bool) {
	text := strings.TrimRight(file.At(r.line), " \t")
	for _, earlier := range r.earlierLines {
		isInSameList := r.listStart <= earlier.Start && earlier.End < r.line.Start
		isCloseEnough := !mustBeAdjacent || earlier.End+1 == r.line.Start
		if isInSameList && isCloseEnough && strings.TrimRight(file.At(earlier), " \t") == text {
			return earlier, true
		}
	}
	return parse.Span{}, false
}

// isOneLine reports whether removing the entry's line removes the whole entry: it does not wrap, and has no children.
func (r repeatedEntry) isOneLine(file *parse.File) bool {
	startsAbove := r.entry.Form == parse.Arrow && r.entry.Label.Start < r.line.Start
	endsBelow := r.entry.Span.End > r.line.End
	return !startsAbove && !endsBelow && memfile.EndOfItem(file, r.line.End) == r.line.End
}
