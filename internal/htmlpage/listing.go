package htmlpage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/parse"
)

// A lineView is one numbered line of a file, as it is written.
type lineView struct {
	ID        string
	Number    int
	Parts     []linePart
	IsHeading bool
	Findings  []findingView
	// IsLost is true for a line of the index file that lies past the load limit.
	IsLost bool
	// LostFromHere is the number of lost lines if this is the first of them, and otherwise 0.
	LostFromHere int
	// FollowsGap is true if an excerpt leaves out the lines just before this one.
	FollowsGap bool
}

// Level is that of the line's worst finding.
func (l lineView) Level() level {
	return worstLevel(l.Findings)
}

// A linePart is either plain text or one reference.
type linePart struct {
	Text string
	// TargetID is the element to which a reference leads, and IsDead is true if it leads nowhere.
	TargetID string
	IsDead   bool
	// Before and After are the syntax around a link's label, which is then in Text.
	Before, After string
}

func lineID(fileID string, number int) string {
	return fmt.Sprintf("%s-L%d", fileID, number)
}

// indexLines returns all lines of the index file, and marks where the load limit cuts it.
func (s storeView) indexLines() []lineView {
	index := s.Source.Parsed.Memory
	lines := s.linesOf(index)
	if s.Load.IsTruncated() {
		firstLost := index.Position(s.Load.Lost.Start).Line - 1
		lines[firstLost].LostFromHere = s.Load.LostLines
		for i := firstLost; i < len(lines); i++ {
			lines[i].IsLost = true
		}
	}
	return lines
}

// excerptLines returns the lines of a file that have findings, and their neighbours.
func (s storeView) excerptLines(file *parse.File) []lineView {
	if len(s.findingsIn[file.Path]) == 0 {
		return nil
	}
	lines := s.linesOf(file)
	hasFindings := func(line lineView) bool { return len(line.Findings) > 0 }
	var excerpt []lineView
	for i, line := range lines {
		neighbourhood := lines[max(0, i-1):min(len(lines), i+2)]
		if slices.ContainsFunc(neighbourhood, hasFindings) {
			line.FollowsGap = len(excerpt) > 0 && excerpt[len(excerpt)-1].Number < line.Number-1
			excerpt = append(excerpt, line)
		}
	}
	return excerpt
}

func (s storeView) linesOf(file *parse.File) []lineView {
	var lines []lineView
	references := markedReferences(file, s.idOf)
	start := 0
	for text := range strings.SplitSeq(file.Text, "\n") {
		span := parse.Span{Start: start, End: start + len(text)}
		start = span.End + 1
		onLine := 0
		for onLine < len(references) && references[onLine].Span.Start < span.End {
			onLine++
		}
		number := len(lines) + 1
		lines = append(lines, lineView{
			ID:     lineID(s.idOf[file.Path], number),
			Number: number,
			Parts:  s.partsOf(file, span, references[:onLine]),
		})
		references = references[onLine:]
	}
	for _, heading := range file.Headings {
		lines[file.Position(heading.Span.Start).Line-1].IsHeading = true
	}
	for _, finding := range s.findingsIn[file.Path] {
		line := &lines[min(max(finding.Start.Line, 1), len(lines))-1]
		line.Findings = append(line.Findings, finding)
	}
	// The line feed that ends a file starts no further line.
	last := lines[len(lines)-1]
	if strings.HasSuffix(file.Text, "\n") && len(last.Findings) == 0 {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// markedReferences returns the references that lead to a part of the page or to nothing, in order and without overlap.
func markedReferences(file *parse.File, idOf map[string]string) []parse.Reference {
	sorted := slices.SortedStableFunc(slices.Values(file.References), func(a, b parse.Reference) int {
		return cmp.Compare(a.Span.Start, b.Span.Start)
	})
	var marked []parse.Reference
	end := 0
	for _, reference := range sorted {
		isMarked := reference.Status == parse.Missing || idOf[reference.Path] != ""
		if isMarked && reference.Span.Start >= end {
			marked = append(marked, reference)
			end = reference.Span.End
		}
	}
	return marked
}

// partsOf cuts a line at the references that start on it.
func (s storeView) partsOf(file *parse.File, line parse.Span, references []parse.Reference) []linePart {
	var parts []linePart
	done := line.Start
	for _, reference := range references {
		span := parse.Span{Start: max(reference.Span.Start, done), End: min(reference.Span.End, line.End)}
		part := linePart{Text: file.At(span), IsDead: reference.Status == parse.Missing}
		if !part.IsDead {
			part.TargetID = s.idOf[reference.Path]
		}
		if hasLabelWithin(reference, span) {
			part.Before = file.Text[span.Start:reference.Label.Start]
			part.Text = file.At(reference.Label)
			part.After = file.Text[reference.Label.End:span.End]
		}
		parts = append(parts, linePart{Text: file.Text[done:span.Start]}, part)
		done = span.End
	}
	return append(parts, linePart{Text: file.Text[done:line.End]})
}

// hasLabelWithin reports whether a reference has a label of its own, as links do, inside the span.
func hasLabelWithin(reference parse.Reference, span parse.Span) bool {
	label := reference.Label
	return label.Start < label.End && label.Start >= span.Start && label.End <= span.End
}
