package statement

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/parse"
)

const bold = "**"

// A separatorSet lists the ways to end a sentence or a clause.
type separatorSet struct {
	// initials has the first character of each separator, so that a search can skip to the next.
	initials   string
	separators []string
}

var (
	sentenceEnds = separatorSet{
		initials:   ".!。",
		separators: []string{". ", ".\n", "! ", "。", ".** ", ".**\n", "!** "},
	}
	clauseEnds = separatorSet{
		initials:   "; :|",
		separators: []string{"; ", " — ", ": ", "|"},
	}
)

// lengthAt returns the length of the separator with which text starts, or 0.
func (set separatorSet) lengthAt(text string) int {
	for _, separator := range set.separators {
		if strings.HasPrefix(text, separator) {
			return len(separator)
		}
	}
	return 0
}

// split cuts a span at each separator. The parts have no separators, and the last has no final full stop.
func split(file *parse.File, span parse.Span, set separatorSet) []parse.Span {
	var parts []parse.Span
	start := span.Start
	for at := start; at < span.End; {
		skipped := strings.IndexAny(file.Text[at:span.End], set.initials)
		if skipped < 0 {
			break
		}
		at += skipped
		length := set.lengthAt(file.Text[at:span.End])
		if length > 0 {
			parts = append(parts, parse.Span{Start: start, End: at})
			start = at + length
		}
		at += max(length, 1)
	}
	last := strings.TrimRight(file.Text[start:span.End], ". \t")
	return append(parts, parse.Span{Start: start, End: start + len(last)})
}

// isLeadIn reports whether a line introduces the list below it: it ends in a colon, or is a few words in bold.
func isLeadIn(content string) bool {
	const mostBoldWords = 3
	content = strings.TrimSpace(content)
	if strings.HasSuffix(strings.TrimRight(content, "*"), ":") {
		return true
	}
	isAllBold := strings.HasPrefix(content, bold) && strings.HasSuffix(content, bold) &&
		strings.Count(content, bold) == 2
	return isAllBold && strings.Count(content, " ") < mostBoldWords
}

// looksLikeEntry reports whether a line is about another file: it opens with a link to one, or ends in its name.
func looksLikeEntry(text string) bool {
	opensWithLink := strings.ContainsAny(text[:1], "[*") && strings.Contains(text, ".md")
	return opensWithLink || strings.HasSuffix(strings.TrimRight(text, "` "), ".md")
}

// withWrappedLines extends a line over the following lines that continue its sentence.
func withWrappedLines(file *parse.File, line parse.Span) parse.Span {
	for line.End < len(file.Text) {
		next := parse.Span{Start: line.End + 1, End: markdown.LineEnd(file.Text, line.End+1)}
		if !mayWrap(file.At(line)) || !continuesSentence(file.At(next)) {
			break
		}
		// A line that ends in code often has no full stop, so only a small letter shows that it goes on.
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(file.At(next), " \t"))
		if strings.HasSuffix(file.At(line), "`") && !unicode.IsLower(first) {
			break
		}
		line.End = next.End
	}
	return line
}

// mayWrap reports whether text stops in mid-sentence, and is long enough for an editor to have wrapped it.
func mayWrap(text string) bool {
	const shortestWrapped = 50
	if len(text) <= shortestWrapped || len(text) >= sentence.MaxBytes {
		return false
	}
	return !strings.ContainsAny(text[len(text)-1:], ".!?:|")
}

func continuesSentence(line string) bool {
	line = strings.TrimLeft(line, " \t")
	if line == "" {
		return false
	}
	_, _, isLabelled := cutLabel(line)
	opensBlock := markdown.ContentStart(line) > 0 || strings.ContainsAny(line[:1], "#|~*<[") ||
		strings.HasPrefix(line, "```")
	return !isLabelled && !isDetail(line) && !opensBlock
}

// prefixLength measures a ticked box, or a bold label such as "**Sessions:** ", at the start of text.
// Such a prefix stays when the sentence after it is rewritten.
func prefixLength(text string) int {
	const tickedBox = "[x] "
	if strings.HasPrefix(text, tickedBox) {
		return len(tickedBox)
	}
	afterBold, isBold := strings.CutPrefix(text, bold)
	if !isBold {
		return 0
	}
	for _, closer := range []string{":** ", "**: "} {
		label, _, isClosed := strings.Cut(afterBold, closer)
		// A label with a date, or one such as "Rejected", changes what the sentence means.
		if isClosed && !strings.ContainsAny(label, "*0123456789") && sentence.PolarityOf(label) == sentence.Affirming {
			return len(bold) + len(label) + len(closer)
		}
	}
	return 0
}

// withoutDecoration narrows a sentence to its words. The emoji, bold and punctuation around them
// stay when the sentence is rewritten.
func withoutDecoration(file *parse.File, span parse.Span) parse.Span {
	fromBold := strings.TrimLeftFunc(file.At(span), isOrnament)
	fromWords := strings.TrimLeftFunc(strings.TrimPrefix(fromBold, bold), isOrnament)
	words := strings.TrimRightFunc(fromWords, func(r rune) bool {
		return isOrnament(r) || strings.ContainsRune("*.:", r)
	})
	start := span.End - len(fromWords)
	narrowed := parse.Span{Start: start, End: start + len(words)}

	// If only the first or the last words are bold, their marks are part of the sentence.
	if hasUnpairedBold(words) && strings.HasPrefix(fromBold, bold) {
		narrowed.Start = span.End - len(fromBold)
	}
	if hasUnpairedBold(file.At(narrowed)) && strings.HasPrefix(file.Text[narrowed.End:], bold) {
		narrowed.End += len(bold)
	}
	return narrowed
}

func isOrnament(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsSpace(r)
	}
	return unicode.In(r, unicode.So, unicode.Variation_Selector, unicode.White_Space)
}

func hasUnpairedBold(text string) bool {
	return strings.Count(text, bold)%2 == 1
}

// canBeReplaced is false if replacing a sentence would change a quotation,
// or would remove a link, a comment or one of a pair of emphasis marks.
func canBeReplaced(written string) bool {
	isQuoted := strings.TrimLeft(written, `"“„«「`) != written
	asterisks := strings.Count(written, "*") - strings.Count(written, `\*`)
	if isQuoted || asterisks%2 == 1 || hasUnpairedBold(written) {
		return false
	}
	for _, markup := range []string{"](", "[[", "<!--"} {
		if strings.Contains(written, markup) {
			return false
		}
	}
	return true
}
