package parse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// Limit is how much of the index file an agent loads. A zero field means the agent's own limit.
type Limit struct {
	Lines int
	// Chars counts UTF-16 units.
	Chars int
}

// Load compares the size of the index file with its limit.
type Load struct {
	// Limit is the limit that applies. It has no zero field.
	Limit Limit
	// Lines and Chars measure what the agent would load if there were no limit.
	Lines, Chars int
	// Lost runs from the first line that is not loaded to the last. It is empty when all are loaded.
	Lost Span
	// LostLines counts the lines in Lost, apart from the comments that the agent removes anyway.
	LostLines int
}

// IsTruncated reports whether part of the index file is never loaded.
func (l Load) IsTruncated() bool { return l.LostLines > 0 }

// Percent returns how much the index file uses of the limit to which it is nearer.
func (l Load) Percent() float64 {
	ofLines := 100 * float64(l.Lines) / float64(l.Limit.Lines)
	ofChars := 100 * float64(l.Chars) / float64(l.Limit.Chars)
	return max(ofLines, ofChars)
}

// IsNearLimit reports whether the index file is at 80% of a limit, or past it.
// From there on, Claude Code tells the agent to merge or drop entries.
func (l Load) IsNearLimit() bool { return l.Percent() >= 80 }

// Measure sizes the index file as Claude Code loads it: without frontmatter and block comments, without
// white space at its ends, and cut at the end of a line. Fields of limit override those of the store's layout.
func (s *Store) Measure(limit Limit) Load {
	load := Load{Limit: Limit{
		Lines: cmp.Or(limit.Lines, s.Layout.Limit.Lines, claudecode.MaxLines),
		Chars: cmp.Or(limit.Chars, s.Layout.Limit.Chars, claudecode.MaxChars),
	}}
	text := s.Memory.Text
	parts := loadedParts(s.Memory)
	// A line can run on from one part into the next, where a comment was cut out of it.
	lineStart, isMidLine := 0, false
	for _, part := range parts {
		for start := part.Start; start < part.End; {
			end := markdown.LineEnd(text[:part.End], start)
			if !isMidLine {
				lineStart = start
				load.addLine()
			}
			load.Chars += textfile.Units(text[start:end])
			load.noteLoss(Span{Start: lineStart, End: parts[len(parts)-1].End}, !isMidLine)
			isMidLine = end == part.End
			start = end + 1
		}
	}
	return load
}

func (l *Load) addLine() {
	if l.Lines > 0 {
		l.Chars++ // the line feed before it
	}
	l.Lines++
}

// noteLoss counts the current line as lost if the load is past its limit. rest runs from that line to the end.
func (l *Load) noteLoss(rest Span, isNewLine bool) {
	switch {
	case l.Lines <= l.Limit.Lines && l.Chars <= l.Limit.Chars:
	case !l.IsTruncated():
		l.Lost, l.LostLines = rest, 1
	case isNewLine:
		l.LostLines++
	}
}

// loadedParts returns what is left of a file when its frontmatter, block comments and outer white space are removed.
func loadedParts(file *File) []Span {
	text, start := file.Text, file.Frontmatter.End
	if file.Frontmatter.hasFlaw(Unclosed) {
		start = 0 // the agent does not take it for frontmatter
	}
	var parts []Span
	for _, comment := range blockComments(file) {
		parts = append(parts, Span{Start: start, End: file.Line(comment.Start).Start})
		start = comment.End
		if lineEnd := markdown.LineEnd(text, start); strings.TrimSpace(text[start:lineEnd]) == "" {
			start = min(lineEnd+1, len(text))
		}
	}
	parts = append(parts, Span{Start: start, End: len(text)})
	return trimParts(text, parts)
}

func blockComments(file *File) []markdown.Comment {
	// This saves scanning a draft, which has no scan of its own.
	if !strings.Contains(file.Text, "<!--") {
		return nil
	}
	comments := slices.Clone(file.Syntax().Comments)
	return slices.DeleteFunc(comments, func(comment markdown.Comment) bool { return !comment.Block })
}

// trimParts removes the white space before the first word of the parts, and after the last.
func trimParts(text string, parts []Span) []Span {
	isBlank := func(part Span) bool { return strings.TrimSpace(part.in(text)) == "" }
	for len(parts) > 0 && isBlank(parts[0]) {
		parts = parts[1:]
	}
	for len(parts) > 0 && isBlank(parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	if len(parts) > 0 {
		first, last := &parts[0], &parts[len(parts)-1]
		first.Start = first.End - len(strings.TrimLeft(first.in(text), " \t\n"))
		last.End = last.Start + len(strings.TrimRight(last.in(text), " \t\n"))
	}
	return parts
}
