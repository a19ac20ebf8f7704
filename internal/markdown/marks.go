package markdown

import "strings"

// A markFinder finds the next character that can start, end or hide a pointer. Searching for
// each mark by itself is far quicker than testing every byte, because most of the marks are rare.
type markFinder struct {
	backtick lookahead
	rare     [5]lookahead
	// nextRare is the offset of the nearest of the rare marks.
	nextRare int
}

func newMarkFinder() markFinder {
	finder := markFinder{backtick: newLookahead("`"), nextRare: -1}
	for i, mark := range [...]string{"[", "]", `\`, "<!--", extension} {
		finder.rare[i] = newLookahead(mark)
	}
	return finder
}

// next returns the offset of the first mark at or after from, or the length of text.
func (m *markFinder) next(text string, from int) int {
	if m.nextRare < from {
		m.nextRare = len(text)
		for i := range m.rare {
			m.nextRare = min(m.nextRare, m.rare[i].next(text, from))
		}
	}
	return min(m.nextRare, m.backtick.next(text, from))
}

// A lookahead finds a string again and again in one text. It remembers its last find, so
// it never searches the same text twice. The offsets that it is given must not decrease.
type lookahead struct {
	wanted string
	found  int
}

func newLookahead(wanted string) lookahead {
	return lookahead{wanted: wanted, found: -1}
}

// next returns the offset of the first occurrence at or after from, or the length of text.
func (l *lookahead) next(text string, from int) int {
	if l.found < from {
		l.search(text, from)
	}
	return l.found
}

func (l *lookahead) search(text string, from int) {
	l.found = len(text)
	if distance := strings.Index(text[from:], l.wanted); distance >= 0 {
		l.found = from + distance
	}
}

// backticks pairs the runs of backticks in one line.
type backticks struct {
	// lastRun maps a length to the offset of the line's last run of that length. It is filled when
	// a search first fails, so that a line full of unpaired runs is not searched again for each.
	lastRun map[int]int
}

// codeSpanAt returns the content of the code span that opens at start, and the offset after the span.
// If nothing closes the backticks at start, it returns the offset after them, and false.
func (b *backticks) codeSpanAt(line string, start int) (content Span, end int, isClosed bool) {
	length := runLength(line, start, '`')
	contentStart := start + length
	if b.lastRun != nil && b.lastRun[length] < contentStart {
		return Span{}, contentStart, false
	}
	for run := nextRun(line, contentStart); !run.IsEmpty(); run = nextRun(line, run.End) {
		if run.End-run.Start == length {
			return Span{Start: contentStart, End: run.Start}, run.End, true
		}
	}
	b.lastRun = map[int]int{}
	for run := nextRun(line, contentStart); !run.IsEmpty(); run = nextRun(line, run.End) {
		b.lastRun[run.End-run.Start] = run.Start
	}
	return Span{}, contentStart, false
}

// nextRun returns the next run of backticks, or an empty span.
func nextRun(line string, from int) Span {
	distance := strings.IndexByte(line[from:], '`')
	if distance < 0 {
		return Span{}
	}
	start := from + distance
	return Span{Start: start, End: start + runLength(line, start, '`')}
}

// escapeLength returns 2 if the backslash at i escapes the next character, or else 1.
func escapeLength(text string, i int) int {
	if i+1 < len(text) && isPunctuation(text[i+1]) {
		return 2
	}
	return 1
}

func isPunctuation(c byte) bool {
	return strings.IndexByte("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", c) >= 0
}
