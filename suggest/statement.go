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
	meaning     meaning
	status      parse.ItemStatus
	place       place
	// kind and rationale are those of a labelled statement.
	kind      parse.ItemKind
	rationale string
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
	// sections holds the stance at each level of heading, and leadIn that of a line such as "Never do these:".
	sections [7]stance
	leadIn   stance
}

func statementsOf(file *parse.File) []statement {
	r := statementReader{file: file, statements: []statement{}}
	var description string
	r.status, description = cutCaveat(file.Frontmatter.Description)
	r.add(statement{span: file.Frontmatter.DescriptionSpan, text: description, status: r.status, place: inDescription})
	headings, unspoken := file.Headings, unspokenLines(file)
	for start := file.Frontmatter.End; start < len(file.Text); {
		line := parse.Span{Start: start, End: markdown.LineEnd(file.Text, start)}
		if len(headings) > 0 && headings[0].Span.Start <= line.End {
			r.readHeading(headings[0])
			headings = headings[1:]
		} else if !unspoken[start] {
			line.End = r.readLine(line)
		}
		start = line.End + 1
	}
	return r.statements
}

// unspokenLines marks the start of each line of code, and of each within a comment.
func unspokenLines(file *parse.File) map[int]bool {
	document := markdown.Scan(file.Text, markdown.Options{Body: file.Frontmatter.End, ListCode: true})
	starts := map[int]bool{}
	for _, line := range document.Code {
		starts[line.Start] = true
	}
	for _, comment := range document.Comments {
		for at := comment.Start; at < comment.End; at = markdown.LineEnd(file.Text, at) + 1 {
			starts[at] = true
		}
	}
	return starts
}

func (r *statementReader) add(s statement) {
	if s.text != "" && (s.place == afterLabel || !strings.HasSuffix(s.text, "?")) {
		s.file, s.words, s.meaning = r.file, plainWords(s.text), claimedBy(s.text)
		r.statements = append(r.statements, s)
	}
}

func (r *statementReader) readHeading(heading parse.Heading) {
	title := markdown.Plain(r.file.At(heading.Span))
	own := max(r.sections[heading.Level-1], stanceOf(title))
	if dateIn(title) != "" { // a record of that day
		own = max(own, reporting)
	}
	for level := heading.Level; level < len(r.sections); level++ {
		r.sections[level] = own
	}
	if r.leadIn = affirming; heading.Level == 1 {
		r.add(statement{span: heading.Span, text: title, status: r.status, place: inTitle})
	}
}

// readLine returns the end of what it read, which is further on for a wrapped sentence.
func (r *statementReader) readLine(line parse.Span) int {
	text := r.file.At(line)
	content := text[markdown.ContentStart(text):]
	margin := text[:len(text)-len(content)]
	around := r.sections[len(r.sections)-1]
	if margin != "" {
		around = max(around, r.leadIn)
	}
	kind, claim, labelled := cutLabel(text)
	switch {
	case content == "" || content[0] == '#' || around == dismissing:
	case labelled:
		details := detailsAfter(r.file, line)
		r.add(statement{span: line, text: markdown.Unescape(claim), status: details.status, place: afterLabel, kind: kind, rationale: details.rationale})
	case !isDetail(content) && len(text) < longestStatement:
		isCrossedOut := around == forbidding && margin != "" || strings.ContainsAny(content, "❌✗✘🚫⛔")
		if isCrossedOut && stanceOf(content) != forbidding {
			break
		}
		if isLeadIn(content) {
			r.leadIn = stanceOf(content)
		} else if margin == "" {
			r.leadIn = affirming
		}
		line.Start += len(margin)
		for line.End < len(r.file.Text) && wrapsOnto(r.file.At(line), r.file.Text[line.End+1:markdown.LineEnd(r.file.Text, line.End+1)]) {
			line.End = markdown.LineEnd(r.file.Text, line.End+1)
		}
		r.readProse(line, around != affirming || strings.Contains(margin, ">"))
	}
	return line.End
}

// isLeadIn reports whether a line introduces the list below it, by a colon or by being all in bold.
func isLeadIn(content string) bool {
	content = strings.TrimSpace(content)
	isBold := strings.HasPrefix(content, "**") && strings.HasSuffix(content, "**") && strings.Count(content, "**") == 2
	return strings.HasSuffix(strings.TrimRight(content, "*"), ":") || isBold && strings.Count(content, " ") < 3
}

func (r *statementReader) readProse(line parse.Span, isReported bool) {
	text := r.file.At(line)
	if strings.Contains(text, "~~") {
		return
	}
	isPassing := isReported || text[0] == '|' ||
		strings.Contains(text, ".md") && strings.ContainsAny(text[:1], "[*") || strings.HasSuffix(strings.TrimRight(text, "` "), ".md")
	line.Start += lengthOfLeadIn(text)
	sentences := split(r.file, line, ". ", ".\n", "! ", "。", ".** ", ".**\n", "!** ")
	if len(sentences) > 1 || len(r.file.At(line)) < len(text) { // an item may be all of the line
		r.add(statement{span: line, text: markdown.Plain(text), status: r.status, place: inPassing})
	}
	for _, sentence := range sentences {
		s := statement{span: undecorated(r.file, sentence)}
		if s.status, s.text = cutCaveat(markdown.Plain(r.file.At(s.span))); s.status == parse.Active {
			s.status = r.status
		}
		if isPassing || hasAdditions(r.file.At(s.span)) {
			s.place = inPassing
		}
		if r.add(s); s.status == parse.Active {
			r.readClauses(s.span)
		}
	}
}

// readClauses takes each clause that no other clause of its sentence denies or doubts.
func (r *statementReader) readClauses(sentence parse.Span) {
	clauses := split(r.file, sentence, "; ", " — ", ": ", "|")
	if len(clauses) == 1 {
		return
	}
	marked := slices.DeleteFunc(slices.Clone(clauses), func(clause parse.Span) bool { return stanceOf(r.file.At(clause)) == affirming })
	for _, clause := range clauses {
		text := markdown.Plain(r.file.At(clause))
		if strings.Count(text, " ") >= 2 && (len(marked) == 0 || len(marked) == 1 && marked[0] == clause) {
			r.add(statement{span: clause, text: text, status: parse.Active, place: inPassing})
		}
	}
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
