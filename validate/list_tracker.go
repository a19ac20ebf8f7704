package validate

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

// A listTracker tells which list a line belongs to. It reads the text once, so lines must be asked about in order.
type listTracker struct {
	text string
	// offset is the start of the first line that has not been read.
	offset int
	// ancestors are the lines that a later line could be nested under, from the least indented to the most.
	ancestors []indentedLine
	// lastLabel is the start of the latest line that introduces a list.
	lastLabel int
}

type indentedLine struct {
	start, indent int
}

// startOfList returns the offset of the nearest line above that is a label or the line's parent item, or else 0.
func (t *listTracker) startOfList(line parse.Span) int {
	for t.offset < line.Start {
		t.readLine()
	}
	t.dropAncestors(markdown.Indent(t.text[line.Start:line.End]))
	if len(t.ancestors) == 0 {
		return t.lastLabel
	}
	return max(t.lastLabel, t.ancestors[len(t.ancestors)-1].start)
}

func (t *listTracker) readLine() {
	start := t.offset
	end := markdown.LineEnd(t.text, start)
	t.offset = end + 1

	line := strings.TrimRight(t.text[start:end], " \t")
	if line == "" {
		return
	}
	if isListLabel(line) {
		t.lastLabel = start
	}
	indent := markdown.Indent(line)
	t.dropAncestors(indent)
	t.ancestors = append(t.ancestors, indentedLine{start: start, indent: indent})
}

// dropAncestors forgets the lines that are indented too far to be the parent of a line with this indent.
func (t *listTracker) dropAncestors(indent int) {
	for len(t.ancestors) > 0 && t.ancestors[len(t.ancestors)-1].indent >= indent {
		t.ancestors = t.ancestors[:len(t.ancestors)-1]
	}
}

// isListLabel reports whether a line introduces a list, as "Backend:" and "**Backend**" do.
func isListLabel(line string) bool {
	endsLikeLabel := strings.HasSuffix(line, ":") || strings.HasSuffix(line, "**")
	return endsLikeLabel && markdown.ContentStart(line) == 0 && !strings.Contains(line, ".md")
}
