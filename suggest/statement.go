package suggest

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

// longestStatement bounds the work of comparing. No sentence of a person's is longer.
const longestStatement = 2000

// A statement is something that a file of the store says.
type statement struct {
	file *parse.File
	span parse.Span
	// text is plain, and words is plainWords of it.
	text, words string
	status      parse.ItemStatus
	place       place
	// kind and rationale are those of a labelled statement.
	kind      parse.ItemKind
	rationale string
	read      *meaning
}

// A place decides whether a statement can be rewritten, and how.
type place uint8

const (
	inProse    place = iota
	afterLabel       // a whole line such as "Decision: …"
	inDescription
	inTitle
	inPassing // a clause, a quotation, a table's cell or another topic's entry, which is never rewritten
)

func (s *statement) meaning() meaning {
	if s.read == nil {
		s.read = new(claimedBy(s.text))
	}
	return *s.read
}

// claimedBy returns the meaning of a sentence without its reason.
func claimedBy(sentence string) meaning {
	claim, _ := cutBecause(sentence)
	return meaningOf(claim)
}

// A statementReader goes through one file.
type statementReader struct {
	file       *parse.File
	statements []statement
	// status is what the description says of the whole file.
	status parse.ItemStatus
	// underHedge and afterHedge are true below a heading, and a line, such as "Rejected:" or "Never do these:".
	underHedge, afterHedge, fenced bool
}

func statementsOf(file *parse.File) []statement {
	r := statementReader{file: file, statements: []statement{}}
	var description string
	r.status, description = cutCaveat(file.Frontmatter.Description)
	r.add(statement{span: file.Frontmatter.DescriptionSpan, text: description, status: r.status, place: inDescription})
	for start := file.Frontmatter.End; start < len(file.Text); {
		start = r.readLine(parse.Span{Start: start, End: markdown.LineEnd(file.Text, start)}) + 1
	}
	return r.statements
}

func (r *statementReader) add(s statement) {
	if s.text != "" && (s.place == afterLabel || !strings.HasSuffix(s.text, "?")) {
		s.file, s.words = r.file, plainWords(s.text)
		r.statements = append(r.statements, s)
	}
}

// readLine returns the end of what it read, which is further on for a wrapped sentence.
func (r *statementReader) readLine(line parse.Span) int {
	text := r.file.At(line)
	content := text[markdown.ContentStart(text):]
	kind, claim, labelled := cutLabel(text)
	switch {
	case strings.HasPrefix(content, "```") || strings.HasPrefix(content, "~~~"):
		r.fenced = !r.fenced
	case r.fenced || content == "":
	case content[0] == '#':
		r.underHedge, r.afterHedge = isMarked(content), false
		if title, ok := strings.CutPrefix(text, "# "); ok {
			r.add(statement{span: parse.Span{Start: line.Start + len("# "), End: line.End}, text: markdown.Plain(title), status: r.status, place: inTitle})
		}
	case r.underHedge || r.afterHedge && content != text:
	case labelled:
		details := detailsAfter(r.file, line)
		r.add(statement{span: line, text: markdown.Unescape(claim), status: details.status, place: afterLabel, kind: kind, rationale: details.rationale})
	case !isDetail(content) && len(text) < longestStatement:
		r.afterHedge = strings.HasSuffix(strings.TrimRight(content, "* "), ":") && isMarked(content)
		line.Start += len(text) - len(content)
		for line.End < len(r.file.Text) && wrapsOnto(r.file.At(line), r.file.Text[line.End+1:markdown.LineEnd(r.file.Text, line.End+1)]) {
			line.End = markdown.LineEnd(r.file.Text, line.End+1)
		}
		r.readProse(line, strings.Contains(text[:len(text)-len(content)], ">"))
	}
	return line.End
}

func (r *statementReader) readProse(line parse.Span, isQuoted bool) {
	text := r.file.At(line)
	if strings.Contains(text, "~~") || strings.ContainsAny(text, "❌✗✘🚫⛔") {
		return
	}
	isPassing := isQuoted || text[0] == '|' || strings.Contains(text, ".md") && strings.ContainsAny(text[:1], "[*") || strings.HasSuffix(strings.TrimRight(text, "` "), ".md")
	line.Start += lengthOfLeadIn(text)
	for _, sentence := range split(r.file, line, ". ", ".\n", "! ", "。") {
		s := statement{span: sentence}
		if s.status, s.text = cutCaveat(markdown.Plain(r.file.At(sentence))); s.status == parse.Active {
			s.status = r.status
		}
		// A link or a tag in it is something that a person added.
		if isPassing || strings.Contains(r.file.At(sentence), "](") || strings.Contains(r.file.At(sentence), "[[") {
			s.place = inPassing
		}
		r.add(s)
		if clauses := split(r.file, sentence, "; ", " — ", ": ", "|"); len(clauses) > 1 && s.status == parse.Active && !isMarked(s.text) {
			for _, clause := range clauses {
				if text := markdown.Plain(r.file.At(clause)); strings.Count(text, " ") >= 2 {
					r.add(statement{span: clause, text: text, status: s.status, place: inPassing})
				}
			}
		}
	}
}

// lengthOfLeadIn measures a label in bold such as "**Sessions:** ", which stays when its sentence is rewritten.
func lengthOfLeadIn(text string) int {
	for _, closer := range [...]string{":** ", "**: "} {
		label, _, closed := strings.Cut(text, closer)
		if closed && strings.HasPrefix(label, "**") && !strings.ContainsAny(label[2:], "*0123456789") && !isMarked(label) {
			return len(label) + len(closer)
		}
	}
	return 0
}

func wrapsOnto(line, next string) bool {
	const shortestWrapped = 50
	next = strings.TrimLeft(next, " \t")
	_, _, labelled := cutLabel(next)
	return len(line) > shortestWrapped && len(line) < longestStatement && next != "" && !labelled && !isDetail(next) && markdown.ContentStart(next) == 0 &&
		!strings.ContainsAny(next[:1], "#|`~*<[") && !strings.ContainsAny(line[len(line)-1:], ".!?:|`")
}

// isMarked reports whether text says that what goes with it does not hold, or must not be done.
func isMarked(text string) bool {
	return slices.ContainsFunc(foldedWords(text), func(word string) bool { return hedges(word) || negates(word) })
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
		if rest, ok := strings.CutPrefix(text, caveats[status]); ok {
			return status, rest
		}
	}
	return parse.Active, text
}

func cutLabel(line string) (kind parse.ItemKind, claim string, ok bool) {
	label, claim, _ := strings.Cut(line, ": ")
	kind = parse.ItemKind(strings.ToLower(label))
	return kind, claim, claim != "" && label != "" && labels[kind] == label
}

func isDetail(line string) bool {
	return slices.ContainsFunc([]string{rationaleLabel, earlierLabel, statusLabel, sourceLabel, confidenceLabel},
		func(label string) bool { return strings.HasPrefix(line, label) })
}

// details are the labelled lines that follow a statement.
type details struct {
	lines     []string
	end       int
	status    parse.ItemStatus
	rationale string
}

func detailsAfter(file *parse.File, statement parse.Span) details {
	d := details{end: statement.End, status: parse.Active}
	for d.end < len(file.Text) {
		line := file.Text[d.end+1 : markdown.LineEnd(file.Text, d.end+1)]
		if !isDetail(line) {
			break
		}
		for status := range caveats {
			if strings.HasPrefix(line, statusLabel+string(status)) {
				d.status = status
			}
		}
		if rationale, ok := strings.CutPrefix(line, rationaleLabel); ok {
			d.rationale = markdown.Unescape(rationale)
		}
		d.lines, d.end = append(d.lines, line), d.end+1+len(line)
	}
	return d
}
