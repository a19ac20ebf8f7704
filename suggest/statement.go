package suggest

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

// A statement is a line, sentence or description of the store.
type statement struct {
	file *parse.File
	span parse.Span
	// text is plain, and words is plainWords of it.
	text, words string
	status      parse.ItemStatus
	place       place
	read        *meaning
}

type place uint8

const (
	inProse    place = iota
	inClause         // only part of a sentence
	afterLabel       // a whole line such as "Decision: …"
	inDescription
)

func (s *statement) meaning() meaning {
	if s.read == nil {
		claim, _ := cutBecause(s.text)
		s.read = new(meaningOf(claim))
	}
	return *s.read
}

func statementsOf(file *parse.File) []statement {
	statements := []statement{}
	status, description := cutCaveat(file.Frontmatter.Description)
	add := func(span parse.Span, text string, status parse.ItemStatus, where place) {
		if text != "" && !strings.HasSuffix(text, "?") || where == afterLabel {
			statements = append(statements, statement{file: file, span: span, text: text, words: plainWords(text), status: status, place: where})
		}
	}
	add(file.Frontmatter.DescriptionSpan, description, status, inDescription)
	for start := file.Frontmatter.End; start < len(file.Text); {
		line := parse.Span{Start: start, End: markdown.LineEnd(file.Text, start)}
		start = line.End + 1
		if _, claim, ok := cutLabel(file.At(line)); ok {
			_, marked := detailsAfter(file, line)
			add(line, markdown.Unescape(claim), marked, afterLabel)
			continue
		}
		line.Start += markdown.ContentStart(file.At(line))
		if text := file.At(line); strings.HasPrefix(text, "#") || strings.HasPrefix(text, earlierLabel) || strings.HasPrefix(text, rationaleLabel) {
			continue
		}
		// A wrapped sentence is one statement.
		for start < len(file.Text) && wrapsOnto(file.At(line), file.Text[start:markdown.LineEnd(file.Text, start)]) {
			line.End = markdown.LineEnd(file.Text, start)
			start = line.End + 1
		}
		for _, sentence := range split(file, line, ". ", ".\n", "! ", "。") {
			marked, text := cutCaveat(markdown.Plain(file.At(sentence)))
			if marked == parse.Active {
				marked = status
			}
			add(sentence, text, marked, inProse)
			if clauses := split(file, sentence, "; ", " — ", ": ", ":** "); len(clauses) > 1 && marked == parse.Active && !isMarked(text) {
				for _, clause := range clauses {
					if text := markdown.Plain(file.At(clause)); strings.Count(text, " ") >= 2 {
						add(clause, text, marked, inClause)
					}
				}
			}
		}
	}
	return statements
}

func wrapsOnto(line, next string) bool {
	const shortestWrapped, longest = 50, 2000
	next = strings.TrimLeft(next, " \t")
	_, _, labelled := cutLabel(next)
	return len(line) > shortestWrapped && len(line) < longest && next != "" && !labelled && markdown.ContentStart(next) == 0 &&
		!strings.ContainsAny(next[:1], "#|`*<[") && !strings.ContainsAny(line[len(line)-1:], ".!?:|`")
}

// isMarked reports whether a sentence says that part of it does not hold.
func isMarked(sentence string) bool {
	lower := strings.ToLower(sentence)
	return slices.ContainsFunc([]string{"superseded", "tentative", "rejected", "obsolete", "deprecated", "previously", "formerly"},
		func(mark string) bool { return strings.Contains(lower, mark) })
}

// split cuts a span at each separator, and leaves out the separators and a final stop.
func split(file *parse.File, span parse.Span, separators ...string) []parse.Span {
	var parts []parse.Span
	start := span.Start
	for i := span.Start; i < span.End; i++ {
		for _, separator := range separators {
			if strings.HasPrefix(file.Text[i:span.End], separator) && i >= start {
				parts, start = append(parts, parse.Span{Start: start, End: i}), i+len(separator)
			}
		}
	}
	return append(parts, parse.Span{Start: start, End: start + len(strings.TrimRight(file.Text[start:span.End], ". \t"))})
}

func cutCaveat(text string) (parse.ItemStatus, string) {
	for _, status := range [...]parse.ItemStatus{parse.Superseded, parse.Tentative} {
		if rest, ok := strings.CutPrefix(text, capitalise(string(status))+": "); ok {
			return status, rest
		}
	}
	return parse.Active, text
}

func cutLabel(line string) (label, claim string, ok bool) {
	label, claim, _ = strings.Cut(line, ": ")
	return label, claim, claim != "" && labels[parse.ItemKind(strings.ToLower(label))] == label && label != ""
}

// detailsAfter returns the labelled lines that follow a statement, and the status that they give it.
func detailsAfter(file *parse.File, statement parse.Span) (lines []parse.Span, status parse.ItemStatus) {
	status = parse.Active
	for end := statement.End; end < len(file.Text); {
		line := parse.Span{Start: end + 1, End: markdown.LineEnd(file.Text, end+1)}
		hasLabel := func(label string) bool { return strings.HasPrefix(file.At(line), label) }
		if !slices.ContainsFunc([]string{rationaleLabel, earlierLabel, statusLabel, sourceLabel, confidenceLabel}, hasLabel) {
			break
		}
		for _, marked := range [...]parse.ItemStatus{parse.Superseded, parse.Tentative} {
			if hasLabel(statusLabel + string(marked)) {
				status = marked
			}
		}
		lines, end = append(lines, line), line.End
	}
	return lines, status
}
