package markdown

import (
	"iter"
	"slices"
	"sort"
	"strings"
)

// LabelDefinition gives a label its meaning: the target of a reference-style link, or the text of a footnote.
type LabelDefinition struct {
	// Label is in the form that [Labels] returns. That of a footnote starts with "^".
	Label string
	// Span covers whole lines, without the last line feed.
	Span
}

// LabelDefinitions returns the definitions of links and footnotes in the source from which the document
// was scanned, in order, from the offset body on.
func (d *Document) LabelDefinitions(source string, body int) []LabelDefinition {
	lines := slices.Clone(d.Definitions)
	for start := body; start < len(source); start = LineEnd(source, start) + 1 {
		line := Span{Start: start, End: LineEnd(source, start)}
		if !opensFootnote(line.In(source)) {
			continue
		}
		isUnderlinedHeading := d.nextHeadingStart(start, -1) == start
		if !isUnderlinedHeading && !d.IsLiteral(start) {
			lines = append(lines, line)
		}
	}
	slices.SortFunc(lines, func(a, b Span) int { return a.Start - b.Start })

	definitions := make([]LabelDefinition, len(lines))
	for i, line := range lines {
		// A heading or the next definition ends this one at the latest.
		limit := d.nextHeadingStart(line.End, len(source))
		if i+1 < len(lines) {
			limit = min(limit, lines[i+1].Start)
		}
		_, label, _ := strings.Cut(line.In(source), "[")
		label, _, _ = strings.Cut(label, "]:")
		line.End = endOfDefinition(source[:limit], line.End, strings.HasPrefix(label, "^"))
		definitions[i] = LabelDefinition{Label: definitionKey(label), Span: line}
	}
	return definitions
}

func opensFootnote(line string) bool {
	label, rest, _ := strings.Cut(line, "]")
	return strings.HasPrefix(label, "[^") && strings.HasPrefix(rest, ":")
}

// nextHeadingStart returns the start of the first heading after an offset, or otherwise if there is none.
func (d *Document) nextHeadingStart(offset, otherwise int) int {
	next := sort.Search(len(d.Headings), func(i int) bool { return d.Headings[i].Line.Start >= offset })
	if next == len(d.Headings) {
		return otherwise
	}
	return d.Headings[next].Line.Start
}

// endOfDefinition adds to a definition's first line, which ends at end, the lines that continue it.
// Those of a link are indented. A footnote also has wrapped lines, and further indented paragraphs.
func endOfDefinition(source string, end int, isFootnote bool) int {
	afterBlank := false
	for start := end + 1; start < len(source); start = LineEnd(source, start) + 1 {
		line := source[start:LineEnd(source, start)]
		if strings.TrimSpace(line) == "" {
			afterBlank = true
			continue
		}
		isIndented := Indent(line) > 0
		continues := isIndented && !afterBlank
		if isFootnote {
			isWrapped := !afterBlank && ContentStart(line) == 0 && !strings.ContainsAny(line[:1], "[|<`~-")
			continues = isIndented || isWrapped
		}
		if !continues {
			break
		}
		end, afterBlank = start+len(line), false
	}
	return end
}

// IsLiteral reports whether an offset lies in a code block or a comment, where markup has no effect.
func (d *Document) IsLiteral(offset int) bool {
	code := sort.Search(len(d.CodeBlocks), func(i int) bool { return d.CodeBlocks[i].End > offset })
	if code < len(d.CodeBlocks) && d.CodeBlocks[code].Start <= offset {
		return true
	}
	comment := sort.Search(len(d.Comments), func(i int) bool { return d.Comments[i].End > offset })
	return comment < len(d.Comments) && d.Comments[comment].Start <= offset
}

// Labels returns everything in square brackets in a text that could use a [LabelDefinition].
func Labels(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		_, rest, _ := strings.Cut(text, "[")
		for piece := range strings.SplitSeq(rest, "[") {
			label, after, isClosed := strings.Cut(piece, "]")
			isInlineLink := strings.HasPrefix(after, "(") && !strings.HasPrefix(label, "^")
			if isClosed && !isInlineLink && !yield(definitionKey(label)) {
				return
			}
		}
	}
}
