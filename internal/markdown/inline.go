package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// Syntax is the way in which a pointer is written.
type Syntax uint8

// The four ways to point at a file.
const (
	Link Syntax = iota
	Arrow
	Wikilink
	Mention
)

// Pointer is text that may name another Markdown file. Whether it does depends
// on the files that exist.
type Pointer struct {
	Syntax Syntax
	// Span covers the syntax: a whole link, or an arrow's path with its backticks.
	Span Span
	// Line is the line on which the pointer ends.
	Line Span
	// Label is a link's text, a wikilink's alias, or the words before an arrow.
	Label Span
	// Target is the path as written, with its anchor.
	Target Span
	// Quoted is true for a path in backticks.
	Quoted bool
	// Doubtful is true for what may be code or an example. It counts only if its file exists.
	Doubtful bool
	// Indented is true in what CommonMark takes for an indented code block.
	Indented bool
	// Spaced covers the words between an arrow and the end of a Mention, which may all be one path.
	Spaced Span
}

// longestTarget is past any real path, and bounds each look ahead.
const longestTarget = 1024

const longestURL = 256

// inline is the scanner's state within a paragraph.
type inline struct {
	// marks look ahead for the syntaxMarks, and nextRare is the nearest of all but the first.
	marks    [len(syntaxMarks)]lookahead
	nextRare int

	brackets []int
	ticks    backticks
	// lastCode is the latest code span, which hides an arrow inside it.
	lastCode Span
	// openCode is true after a backtick that the next line may close.
	openCode bool
	// settled is the offset before which no bare path can start.
	settled int

	mayDefine   bool
	definitions map[string]Span
	// unbound lists the pointers whose Target is still a definition's label.
	unbound map[Span]bool
}

// syntaxMarks are what can start or end a pointer, or hide one.
var syntaxMarks = [...]string{"`", "[", "]", `\`, "<!--", ".md"}

// nextSyntax returns the offset of the next of the syntaxMarks. To look for each
// by itself is far quicker than to test every byte, since most are rare.
func (s *scanner) nextSyntax(from int) int {
	if s.nextRare < from {
		s.nextRare = len(s.text)
		for i := range s.marks[1:] {
			s.nextRare = min(s.nextRare, s.marks[1+i].from(s.text, from))
		}
	}
	return min(s.nextRare, s.marks[0].from(s.text, from))
}

func (s *scanner) scanInline(from int) {
	line := s.text[:s.line.End]
	s.ticks, s.settled, s.openCode = backticks{}, from, false
	first, end := len(s.Pointers), len(line)
	for i := s.nextSyntax(from); i < len(line); i = s.nextSyntax(i) {
		switch line[i] {
		case '\\':
			i += escapeLength(line, i)
		case '`':
			i = s.codeSpan(line, i)
		case '<':
			start := i
			if i = s.comment(i, from); i > start+1 && strings.TrimSpace(line[min(i, len(line)):]) == "" {
				end = start
			}
		case '[':
			i = s.openBracket(line, i)
		case ']':
			i = s.closeBracket(line, i)
		case '.':
			i = s.barePath(line, i)
		}
	}
	if len(s.Pointers) > first {
		s.arrow(trim(s.text, Span{from, end}))
	}
}

func (s *scanner) add(pointer Pointer) {
	pointer.Line = s.line
	pointer.Doubtful, pointer.Indented = pointer.Doubtful || s.openCode, s.indented
	s.Pointers = append(s.Pointers, pointer)
	s.settled = pointer.Span.End
}

// escapeLength is 2 where the backslash at i escapes the next character, else 1.
func escapeLength(text string, i int) int {
	if i+1 < len(text) && isPunctuation(text[i+1]) {
		return 2
	}
	return 1
}

func isPunctuation(c byte) bool {
	return strings.IndexByte("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", c) >= 0
}

// backticks pairs the runs of backticks in one line.
type backticks struct {
	// last holds the last offset of each length of run, once a search has failed.
	last map[int]int
}

// span returns the content of the code span that opens at start, and the offset
// after it. Where none opens, it returns the offset after the backticks.
func (b *backticks) span(line string, start int) (content Span, end int, ok bool) {
	length := runLength(line, start, '`')
	open := start + length
	if b.last != nil && b.last[length] < open {
		return Span{}, open, false
	}
	for at, run := nextRun(line, open); run > 0; at, run = nextRun(line, at+run) {
		if run == length {
			return Span{open, at}, at + run, true
		}
	}
	b.last = map[int]int{}
	for at, run := nextRun(line, open); run > 0; at, run = nextRun(line, at+run) {
		b.last[run] = at
	}
	return Span{}, open, false
}

func nextRun(line string, from int) (at, length int) {
	at = strings.IndexByte(line[from:], '`')
	if at < 0 {
		return 0, 0
	}
	return from + at, runLength(line, from+at, '`')
}

func (s *scanner) codeSpan(line string, start int) int {
	content, end, ok := s.ticks.span(line, start)
	if !ok {
		next := textfile.Head(s.text[min(len(line)+1, len(s.text)):], longestTarget)
		s.openCode = strings.Count(next[:LineEnd(next, 0)], "`")%2 == 1
		return end
	}
	s.lastCode, s.settled = Span{start, end}, end
	content = trim(line, content)
	name := content.In(line)
	if len(name) <= longestTarget && (s.nextRare < end && namesMarkdown(name) || s.IsStem != nil && s.IsStem(name)) {
		s.add(Pointer{Syntax: Mention, Span: s.lastCode, Target: content, Quoted: true})
	}
	return end
}

// namesMarkdown reports whether a target, with or without an anchor, ends in ".md".
func namesMarkdown(target string) bool {
	return HasExtension(target) || strings.Contains(target, ".md#") || strings.Contains(target, ".md?")
}

// HasExtension reports whether name is that of a Markdown file.
func HasExtension(name string) bool {
	const extension = ".md"
	return len(name) > len(extension) && name[len(name)-len(extension)] == '.' && strings.EqualFold(name[len(name)-len(extension):], extension)
}

// comment returns the offset after the comment at start. One that is never
// closed is text, so that a stray "<!--" does not hide the rest of a file.
func (s *scanner) comment(start, lineContent int) int {
	if start < s.Body || !strings.HasPrefix(s.text[start:], "<!--") {
		return start + 1
	}
	closer := s.commentEnd.from(s.text, start+len("<!"))
	block := start == lineContent
	if closer == len(s.text) || !block && leavesParagraph(s.text[start:closer]) {
		return start + 1
	}
	s.resume = closer + len("-->")
	s.settled = s.resume
	block = block && strings.TrimSpace(s.text[s.line.Start:start]) == ""
	s.Comments = append(s.Comments, Comment{Span{start, s.resume}, block})
	return s.resume
}

func leavesParagraph(text string) bool {
	const longestParagraph = 4 << 10
	if len(text) > longestParagraph {
		return true
	}
	for line := range strings.Lines(text) {
		if rest := strings.TrimSpace(line); rest == "" && strings.HasSuffix(line, "\n") || ListMarker(rest) > 0 {
			return true
		}
	}
	return false
}

// barePath records a path such as docs/deploy.md, given the offset of its extension.
func (s *scanner) barePath(line string, dot int) int {
	end := dot + len(".md")
	if continuesName(line[end:]) {
		return dot + 1
	}
	start := dot
	for start > s.settled {
		r, size := utf8.DecodeLastRuneInString(line[:start])
		if !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune(`_-./\~%+`, r) {
			break
		}
		start -= size
	}
	word := line[max(s.line.Start, start-longestURL):dot]
	inURL := strings.Contains(word[strings.LastIndexAny(word, " \t()")+1:], "://")
	if anchor, ok := strings.CutPrefix(textfile.Head(line[end:], longestURL), "#"); ok {
		end += 1 + len(anchor) - len(strings.TrimLeftFunc(anchor, func(r rune) bool { return r == '-' || unicode.In(r, unicode.Letter, unicode.Digit) }))
	}
	s.settled = end
	afterPlaceholder := start > 0 && strings.IndexByte(">}", line[start-1]) >= 0 && strings.IndexByte("/-_", line[start]) >= 0
	if start < dot && end-start <= longestTarget && !inURL && !afterPlaceholder {
		s.add(Pointer{Syntax: Mention, Span: Span{start, end}, Target: Span{start, end}})
	}
	return end
}

// continuesName reports whether rest makes ".md" the middle of a name, as in "a.mdx" or "a.md.bak".
func continuesName(rest string) bool {
	rest = strings.TrimPrefix(rest, ".")
	return rest != "" && rest[0] < utf8.RuneSelf && (unicode.IsLetter(rune(rest[0])) || unicode.IsDigit(rune(rest[0])))
}

// arrow turns the path that ends a line into an arrow, if one stands before it.
func (s *scanner) arrow(content Span) {
	last := &s.Pointers[len(s.Pointers)-1]
	if last.Syntax != Mention || last.Span.End != content.End || content.Start < s.Body || !namesMarkdown(last.Target.In(s.text)) {
		return
	}
	before := s.text[content.Start:last.Span.Start]
	at := max(strings.LastIndex(before, "→"), strings.LastIndex(before, "->"))
	if at < 0 || !last.Quoted && s.lastCode.End > content.Start+at {
		return
	}
	last.Label = trim(s.text, Span{content.Start, content.Start + len(strings.TrimRight(before[:at], "-"))})
	between := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(before[at:], "→"), "->"))
	switch {
	case between == "":
		last.Syntax = Arrow
	case !last.Quoted && len(between) < longestTarget && !strings.ContainsAny(between, "[]") && !strings.Contains(between, ".md"):
		last.Spaced = Span{content.Start + at + strings.Index(before[at:], between), last.Span.End}
	default:
		last.Label = Span{}
	}
}
