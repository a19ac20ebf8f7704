package statement

import (
	"regexp"
	"strings"
	"sync"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/parse"
)

const deepestHeading = 6

// isoDatePattern is compiled on first use, so that other commands do not pay for it at start-up.
var isoDatePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d{4}-\d\d-\d\d`) })

// A reader goes through one file, line by line.
type reader struct {
	file       *parse.File
	statements []*Statement
	// fileStatus is what a caveat in the description says of the whole file.
	fileStatus parse.ItemStatus
	// sections[n] is the polarity that the current headings of level n and above give.
	sections [deepestHeading + 1]sentence.Polarity
	// leadIn is the polarity of the line that introduced the current list, such as "Never do these:".
	leadIn sentence.Polarity
}

// Read returns the statements of a file, in order. They may overlap: a line, its sentences
// and their clauses are each a statement, because a claim may be any one of them.
func Read(file *parse.File) []*Statement {
	status, description := CutCaveat(file.Frontmatter.Description)
	r := reader{file: file, fileStatus: status}
	r.add(file.Frontmatter.DescriptionSpan, Assertion{Text: description, Status: status, Place: InDescription})

	headings := file.Headings
	skipped := codeAndCommentLines(file)
	for start := file.Frontmatter.End; start < len(file.Text); {
		line := parse.Span{Start: start, End: markdown.LineEnd(file.Text, start)}
		switch {
		case len(headings) > 0 && headings[0].Span.Start <= line.End:
			r.readHeading(headings[0])
			headings = headings[1:]
		case !skipped[start]:
			line.End = r.readLine(line)
		}
		start = line.End + 1
	}
	return r.statements
}

// codeAndCommentLines returns the set of offsets at which a line starts inside code or a comment.
func codeAndCommentLines(file *parse.File) map[int]bool {
	starts := map[int]bool{}
	mark := func(span markdown.Span) {
		for at := span.Start; at < span.End; at = markdown.LineEnd(file.Text, at) + 1 {
			starts[at] = true
		}
	}
	for _, block := range file.Syntax().CodeBlocks {
		mark(block)
	}
	for _, comment := range file.Syntax().Comments {
		mark(comment.Span)
	}
	return starts
}

// add records a statement, unless it is empty or a question.
func (r *reader) add(span parse.Span, assertion Assertion) {
	if assertion.Text == "" || strings.HasSuffix(assertion.Text, "?") {
		return
	}
	r.statements = append(r.statements, &Statement{Assertion: assertion, File: r.file, Span: span})
}

func (r *reader) readHeading(heading parse.Heading) {
	title := markdown.Plain(r.file.At(heading.Span))
	polarity := max(r.sections[heading.Level-1], sentence.PolarityOf(title))
	isRecordOfADay := isoDatePattern().MatchString(title)
	if isRecordOfADay {
		polarity = max(polarity, sentence.Reporting)
	}
	for level := heading.Level; level <= deepestHeading; level++ {
		r.sections[level] = polarity
	}
	r.leadIn = sentence.Affirming
	if heading.Level == 1 {
		r.add(heading.Span, Assertion{Text: title, Status: r.fileStatus, Place: InTitle})
	}
}

// readLine returns the offset up to which it has read. That is past the line if a sentence wraps onto the next.
func (r *reader) readLine(line parse.Span) (end int) {
	text := r.file.At(line)
	// The margin is the line's indentation, quote marks and list markers.
	margin := text[:markdown.ContentStart(text)]
	content := text[len(margin):]
	polarity := r.sections[deepestHeading]
	if margin != "" {
		polarity = max(polarity, r.leadIn)
	}
	if content == "" || content[0] == '#' || polarity == sentence.Dismissing {
		return line.End
	}

	kind, claim, isLabelled := cutLabel(text)
	if isLabelled {
		r.readLabelled(line, kind, claim)
		return line.End
	}
	if isDetail(content) || len(text) >= sentence.MaxBytes {
		return line.End
	}
	isInForbiddenList := polarity == sentence.Forbidding && margin != ""
	isCrossedOut := isInForbiddenList || strings.ContainsAny(content, "❌✗✘🚫⛔")
	if isCrossedOut && sentence.PolarityOf(content) != sentence.Forbidding {
		return line.End
	}

	if isLeadIn(content) {
		r.leadIn = sentence.PolarityOf(content)
	} else if margin == "" {
		r.leadIn = sentence.Affirming
	}
	prose := withWrappedLines(r.file, parse.Span{Start: line.Start + len(margin), End: line.End})
	isReported := polarity != sentence.Affirming || strings.Contains(margin, ">")
	r.readProse(prose, isReported)
	return prose.End
}

func (r *reader) readLabelled(line parse.Span, kind parse.ItemKind, claim string) {
	labelled := &Statement{
		Assertion: Assertion{Text: markdown.Unescape(claim), Place: AfterLabel, Kind: kind},
		File:      r.file,
		Span:      line,
	}
	labelled.readDetails()
	r.statements = append(r.statements, labelled)
}

// readProse takes a paragraph or a list item. isReported is true if it is quoted, or is a record of the past.
func (r *reader) readProse(prose parse.Span, isReported bool) {
	text := r.file.At(prose)
	isStruckOut := strings.Contains(text, "~~")
	if isStruckOut {
		return
	}
	isTableRow := text[0] == '|'
	isPassing := isReported || isTableRow || looksLikeEntry(text)

	prefix := prefixLength(text)
	prose.Start += prefix
	sentences := split(r.file, prose, sentenceEnds)
	if len(sentences) > 1 || prefix > 0 {
		r.add(prose, Assertion{Text: markdown.Plain(text), Status: r.fileStatus, Place: InPassing})
	}
	for _, span := range sentences {
		r.readSentence(withoutDecoration(r.file, span), isPassing)
	}
}

func (r *reader) readSentence(span parse.Span, isPassing bool) {
	written := r.file.At(span)
	status, text := CutCaveat(markdown.Plain(written))
	if status == parse.Active {
		status = r.fileStatus
	}
	place := InProse
	if isPassing || !canBeReplaced(written) {
		place = InPassing
	}
	r.add(span, Assertion{Text: text, Status: status, Place: place})
	if status == parse.Active {
		r.readClauses(span)
	}
}

// readClauses takes each clause that no other clause of its sentence denies or doubts.
func (r *reader) readClauses(span parse.Span) {
	const fewestWords = 3
	clauses := split(r.file, span, clauseEnds)
	if len(clauses) == 1 {
		return
	}
	var doubting []parse.Span
	for _, clause := range clauses {
		if sentence.PolarityOf(r.file.At(clause)) != sentence.Affirming {
			doubting = append(doubting, clause)
		}
	}
	switch {
	case len(doubting) > 1:
		return
	case len(doubting) == 1:
		clauses = doubting
	}
	for _, clause := range clauses {
		text := markdown.Plain(r.file.At(clause))
		if strings.Count(text, " ")+1 >= fewestWords {
			r.add(clause, Assertion{Text: text, Status: parse.Active, Place: InPassing})
		}
	}
}
