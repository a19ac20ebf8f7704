package parse

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
)

// continuesSentence reports whether a line that starts with a reference only does so because a sentence
// wrapped there. Such a line is no entry. previous is the last line with references before it.
func (l entryLine) continuesSentence(previous entryLine) bool {
	above, hasProseAbove := l.proseAbove()
	if !hasProseAbove || l.references[0].Form == Arrow {
		return false
	}
	aboveText := l.file.At(above)
	if endsInMidSentence(aboveText) {
		return true
	}
	isIndentedUnder := markdown.Indent(l.text()) > markdown.Indent(aboveText)
	followsEntry := previous.Span == above && previous.startsWithReference()
	switch {
	case followsEntry && !isIndentedUnder: // a list without bullets
		return false
	case l.file.hasDescription(&l.references[0]): // it has the shape of an entry
		return false
	case isIndentedUnder:
		// Under a label such as "- Deploys:", a link by itself is an entry.
		isAlone := !hasWords(l.file.Text[l.references[0].Span.End:l.End])
		return !isAlone || !endsWithAny(aboveText, ":：*")
	default:
		return !endsWithAny(strings.TrimSpace(aboveText), ".!?:*。：")
	}
}

// proseAbove returns the line above, if it is text that this line could carry on.
func (l entryLine) proseAbove() (above Span, exists bool) {
	if l.Start <= l.file.Frontmatter.End || startsBlock(l.text()) {
		return Span{}, false
	}
	above.End = l.Start - 1
	above.Start = strings.LastIndexByte(l.file.Text[:above.End], '\n') + 1
	text := l.file.At(above)
	content := text[markdown.ContentStart(text):]
	return above, hasWords(content) && !startsWithAny(content, "#|<") && !markdown.IsFence(content)
}

// startsBlock reports whether a line starts a list item, a heading or a table row.
func startsBlock(line string) bool {
	content := strings.TrimLeft(line, " \t>")
	return markdown.ListMarker(content) > 0 || startsWithAny(content, "#|•")
}

func (l entryLine) startsWithReference() bool {
	return !l.isWrapped && isDecoration(l.textBefore())
}

// endsInMidSentence reports whether a line ends in a mark or a word with which no sentence or label ends.
func endsInMidSentence(line string) bool {
	line = strings.TrimRight(line, " \t")
	if endsWithAny(line, ",(（，、") {
		return true
	}
	lastWord := line[strings.LastIndexAny(line, " (")+1:]
	leadIns := []string{"see", "See", "also", "and", "or", "in", "at", "to", "of", "with", "from", "per", "the"}
	return slices.Contains(leadIns, lastWord)
}
