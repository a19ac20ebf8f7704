package parse

import (
	"bufio"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/adrg/frontmatter"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

const delimiter = "---"

// A frontmatterBlock is the text that follows a "---" at the top of a file.
type frontmatterBlock struct {
	// opening is the first "---".
	opening Span
	// content runs to the closing "---". If there is none, it runs as far as frontmatter may.
	content  Span
	isClosed bool
	// end is the offset after the closing line.
	end int
}

// findBlock returns the block at the top of text, and whether there is one.
func findBlock(text string) (frontmatterBlock, bool) {
	start := len(text) - len(strings.TrimLeft(text, " \t\n"))
	if !strings.HasPrefix(text[start:], delimiter) {
		return frontmatterBlock{}, false
	}
	opening := Span{Start: start, End: markdown.LineEnd(text, start)}
	if strings.TrimSpace(opening.in(text)) != delimiter || opening.End == len(text) {
		return frontmatterBlock{}, false
	}

	// Nothing past the limit is looked at.
	head := text[:start+len(textfile.Head(text[start:], maxFrontmatterBytes))]
	contentStart := opening.End + 1
	length, isClosed := contentLength(head[start:])
	if !isClosed {
		content := Span{Start: contentStart, End: max(contentStart, len(head))}
		return frontmatterBlock{opening: opening, content: content}, true
	}
	content := Span{Start: contentStart, End: contentStart + length}
	// The library takes an indented "---" for the end. After "|" or ">", it is a line of a text value.
	if strings.HasPrefix(text[content.End:], " ") && strings.ContainsAny(content.in(text), "|>") {
		if distance := strings.Index(head[content.End:]+"\n", "\n"+delimiter+"\n"); distance >= 0 {
			content.End += distance + 1
		}
	}
	end := min(markdown.LineEnd(text, content.End)+1, len(text))
	return frontmatterBlock{opening: opening, content: content, isClosed: true, end: end}, true
}

// errStop stops the library once it has found the block, so that it does not copy the rest of the file.
var errStop = errors.New("the block was found")

// lengthFormat makes the library report the length of the block, in place of decoding it.
var lengthFormat = frontmatter.NewFormat(delimiter, delimiter, func(block []byte, result any) error {
	if length, ok := result.(*int); ok {
		*length = len(block)
	}
	return errStop
})

// lineReaders saves the library from making a buffer for each file.
var lineReaders = sync.Pool{New: func() any { return bufio.NewReader(nil) }}

// contentLength returns the length of the lines between the delimiters of text, and whether there is a closing one.
func contentLength(text string) (length int, isClosed bool) {
	lines, _ := lineReaders.Get().(*bufio.Reader)
	defer lineReaders.Put(lines)
	lines.Reset(strings.NewReader(text))
	defer lines.Reset(nil)
	_, err := frontmatter.Parse(lines, &length, lengthFormat)
	return length, errors.Is(err, errStop)
}

// isPartOfPage reports whether the "---" is a horizontal rule above ordinary Markdown, and opens no frontmatter.
// hasProse says that the block goes on after its fields.
func (b frontmatterBlock) isPartOfPage(text string, fields []field, hasProse bool) bool {
	if !b.isClosed {
		return len(fields) == 0
	}
	if slices.ContainsFunc(fields, func(f field) bool { return isKnownKey(strings.ToLower(f.key)) }) {
		return false
	}
	content := b.content.in(text)
	looksLikeMarkdown := strings.Contains(content, "](") ||
		strings.HasPrefix(content, "\n") || strings.HasPrefix(content, "# ")
	if len(fields) == 0 && hasProse {
		return looksLikeMarkdown
	}
	// Among paragraphs, a line such as "Lag: add partitions" is no key.
	hasParagraphs := strings.Contains(strings.TrimSpace(content), "\n\n")
	return looksLikeMarkdown && hasParagraphs
}
