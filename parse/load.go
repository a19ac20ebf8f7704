package parse

import (
	"cmp"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// Limit is how much of MEMORY.md an agent loads. A zero field means Claude Code's own limit.
type Limit struct {
	Lines int
	// Chars counts UTF-16 units.
	Chars int
}

// Load is how MEMORY.md stands to its limit.
type Load struct {
	// Limit has no zero field.
	Limit Limit
	// Lines and Chars measure what would be loaded if there were no limit.
	Lines, Chars int
	// Lost runs from the first line that is not loaded to the last. It is empty when all are.
	Lost Span
	// LostLines counts the lines in Lost, without those that the agent removes anyway.
	LostLines int
}

// IsTruncated reports whether part of MEMORY.md is never loaded.
func (l Load) IsTruncated() bool { return l.LostLines > 0 }

// Percent returns how much MEMORY.md uses of the limit to which it is nearer.
func (l Load) Percent() float64 {
	return max(100*float64(l.Lines)/float64(l.Limit.Lines), 100*float64(l.Chars)/float64(l.Limit.Chars))
}

// IsNearLimit reports whether MEMORY.md is at 90% of a limit, or past it.
func (l Load) IsNearLimit() bool { return l.Percent() >= 90 }

// Measure sizes MEMORY.md as Claude Code loads it: without frontmatter and
// block comments, trimmed, and cut at a line end.
func (s *Store) Measure(limit Limit) Load {
	load := Load{Limit: Limit{cmp.Or(limit.Lines, claudecode.MaxLines), cmp.Or(limit.Chars, claudecode.MaxChars)}}
	text := s.Memory.Text
	pieces := loadedPieces(s.Memory)
	lineStart, midLine := 0, false
	for _, piece := range pieces {
		for start := piece.Start; start < piece.End; {
			end := markdown.LineEnd(text[:piece.End], start)
			if !midLine {
				lineStart = start
				load.Chars += min(load.Lines, 1) // the line feed before it
				load.Lines++
			}
			load.Chars += textfile.Units(text[start:end])
			midLine = end == piece.End
			if load.Lines > load.Limit.Lines || load.Chars > load.Limit.Chars {
				if !load.IsTruncated() {
					load.Lost = Span{lineStart, pieces[len(pieces)-1].End}
				}
				if start == lineStart || !load.IsTruncated() {
					load.LostLines++
				}
			}
			start = end + 1
		}
	}
	return load
}

// loadedPieces returns the parts of the file that are left when the agent has prepared it.
func loadedPieces(file *File) []Span {
	text, start := file.Text, file.Frontmatter.End
	if file.Frontmatter.has(Unclosed) {
		start = 0
	}
	var pieces []Span
	if strings.Contains(text, "<!--") {
		for _, comment := range markdown.Scan(text, markdown.Options{Body: start}).Comments {
			if !comment.Block {
				continue
			}
			pieces = append(pieces, Span{start, file.Line(comment.Start).Start})
			start = comment.End
			if end := markdown.LineEnd(text, start); strings.TrimSpace(text[start:end]) == "" {
				start = min(end+1, len(text))
			}
		}
	}
	pieces = append(pieces, Span{start, len(text)})

	isBlank := func(piece Span) bool { return strings.TrimSpace(file.At(piece)) == "" }
	for len(pieces) > 0 && isBlank(pieces[0]) {
		pieces = pieces[1:]
	}
	for len(pieces) > 0 && isBlank(pieces[len(pieces)-1]) {
		pieces = pieces[:len(pieces)-1]
	}
	if len(pieces) > 0 {
		first, last := &pieces[0], &pieces[len(pieces)-1]
		first.Start = first.End - len(strings.TrimLeft(file.At(*first), " \t\n"))
		last.End = last.Start + len(strings.TrimRight(file.At(*last), " \t\n"))
	}
	return pieces
}
