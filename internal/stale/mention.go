package stale

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/ascii"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

// A mention is text in a note that may be the path of a file or folder, or the name of something in the code.
// Only the project can tell whether it is, so mentions are found generously, and two of them may overlap.
type mention struct {
	text string
	span parse.Span
	form form
}

// A form is the way in which a mention is written.
type form uint8

const (
	plainPath  form = iota // src/pool.go, or a word of `go test ./src/cache`
	quotedPath             // a code span that holds nothing else, and so may have spaces
	linkedPath             // the target of a link
	quotedName             // an identifier in a code span
)

// mentionsIn yields the mentions of a note, line by line.
func mentionsIn(file *parse.File) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		offset := 0
		for line := range strings.Lines(file.Text) {
			for _, found := range mentionsInLine(line) {
				found.span = parse.Span{Start: offset + found.span.Start, End: offset + found.span.End}
				if !yield(found) {
					return
				}
			}
			offset += len(line)
		}
	}
}

// mentionsInLine returns the mentions of one line from left to right, the longer first where two start together.
func mentionsInLine(line string) []mention {
	if !strings.ContainsAny(line, "/\\`") {
		return nil
	}
	scan := lineScan{line: line}
	for _, code := range codeSpans(line) {
		scan.addPath(code, quotedPath)
		scan.addNames(code)
	}
	for _, target := range linkTargets(line) {
		scan.addPath(target, linkedPath)
	}
	for _, word := range pathWords(line) {
		scan.addWord(word)
	}
	slices.SortStableFunc(scan.found, func(a, b mention) int {
		if a.span.Start != b.span.Start {
			return a.span.Start - b.span.Start
		}
		return b.span.End - a.span.End
	})
	// A word that fills a code span or a link has been found twice, and first in its more telling form.
	return slices.CompactFunc(scan.found, func(a, b mention) bool { return a.span == b.span })
}

// A lineScan collects the mentions of one line. Its spans count from the start of the line.
type lineScan struct {
	line  string
	found []mention
}

func (s *lineScan) add(span markdown.Span, form form) {
	s.found = append(s.found, mention{text: span.In(s.line), span: parse.Span(span), form: form})
}

// addPath adds the path that span covers, without any line number or anchor after it.
func (s *lineScan) addPath(span markdown.Span, form form) {
	const maxPathBytes = 1024
	if span.End-span.Start > maxPathBytes {
		return
	}
	text := span.In(s.line)
	if rest, isFileURL := strings.CutPrefix(text, "file://"); isFileURL {
		span.Start, text = span.End-len(rest), rest
	}
	if strings.Contains(text, "://") {
		return
	}
	text = withoutLocation(text)
	if strings.ContainsAny(text, `/\`) && strings.ContainsFunc(text, unicode.IsLetter) {
		s.add(markdown.Span{Start: span.Start, End: span.Start + len(text)}, form)
	}
}

// withoutLocation cuts off the end of "pool.go:12", "pool.go#L12" or "pool.rs::warm", but keeps a drive's colon.
func withoutLocation(text string) string {
	drive := 0
	if hasDrive(text) {
		drive = len("C:")
	}
	if end := strings.IndexAny(text[drive:], ":#"); end >= 0 {
		return text[:drive+end]
	}
	return text
}

func hasDrive(text string) bool {
	return len(text) > 2 && ascii.IsLetter(text[0]) && text[1] == ':' && strings.ContainsAny(text[2:3], `/\`)
}

// addWord adds a word that has a slash in it, without the punctuation of the sentence around it.
func (s *lineScan) addWord(word markdown.Span) {
	word = withoutPunctuation(s.line, word)
	s.addPath(word, plainPath)
	// Chinese and Japanese put no space between a path and the words around it.
	text := word.In(s.line)
	rest := strings.TrimLeftFunc(text, isUnspacedScript)
	inner := strings.TrimRightFunc(rest, isUnspacedScript)
	if len(inner) < len(text) {
		start := word.End - len(rest)
		s.addPath(markdown.Span{Start: start, End: start + len(inner)}, plainPath)
	}
}

func isUnspacedScript(r rune) bool {
	return r > unicode.MaxASCII && words.IsUnspaced(string(r))
}

// addNames adds the compound identifiers of a code span, except those that are part of a path or a file's name.
func (s *lineScan) addNames(code markdown.Span) {
	text := code.In(s.line)
	for _, name := range identifiers(text) {
		before, after := text[:name.Start], text[name.End:]
		inPath := strings.HasSuffix(before, "/") || strings.HasPrefix(after, "/") || startsWithExtension(after)
		if !inPath && isCompound(name.In(text)) {
			s.add(markdown.Span{Start: code.Start + name.Start, End: code.Start + name.End}, quotedName)
		}
	}
}
