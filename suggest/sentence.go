package suggest

import (
	"slices"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

// lengthOfLeadIn measures a ticked box, or a label in bold such as "**Sessions:** ", which stays when its sentence is rewritten.
func lengthOfLeadIn(text string) int {
	if strings.HasPrefix(text, "[x] ") {
		return len("[x] ")
	}
	for _, closer := range [...]string{":** ", "**: "} {
		label, _, closed := strings.Cut(text, closer)
		if closed && strings.HasPrefix(label, "**") && !strings.ContainsAny(label[2:], "*0123456789") && stanceOf(label) == affirming {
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

// undecorated leaves out the bold, the symbols and the final mark around a sentence, which stay when it is rewritten.
func undecorated(file *parse.File, sentence parse.Span) parse.Span {
	const bold = "**"
	isOrnament := func(r rune) bool { return unicode.In(r, unicode.So, unicode.Variation_Selector, unicode.White_Space) }
	opened := strings.TrimLeftFunc(file.At(sentence), isOrnament)
	inner := strings.TrimLeftFunc(strings.TrimPrefix(opened, bold), isOrnament)
	core := strings.TrimRightFunc(inner, func(r rune) bool { return isOrnament(r) || strings.ContainsRune("*.:", r) })
	span := parse.Span{Start: sentence.End - len(inner), End: sentence.End - len(inner) + len(core)}
	// Emphasis of a first or last word belongs to the sentence.
	if strings.Count(core, bold)%2 == 1 && strings.HasPrefix(opened, bold) {
		span.Start = sentence.End - len(opened)
	}
	if strings.Count(file.At(span), bold)%2 == 1 && strings.HasPrefix(file.Text[span.End:], bold) {
		span.End += len(bold)
	}
	return span
}

// hasAdditions reports whether to replace a sentence would take a link, a comment or half a pair of marks with it.
func hasAdditions(sentence string) bool {
	isQuoted := strings.TrimLeft(sentence, `"“„«「`) != sentence
	isUnpaired := (strings.Count(sentence, "*")-strings.Count(sentence, `\*`))%2 == 1 || strings.Count(sentence, "**")%2 == 1
	return isQuoted || isUnpaired || slices.ContainsFunc([]string{"](", "[[", "<!--"}, func(mark string) bool { return strings.Contains(sentence, mark) })
}
