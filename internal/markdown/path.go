package markdown

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

const extension = ".md"

// longestURL bounds the search for the start of a URL, and for the end of an anchor.
const longestURL = 256

// HasExtension reports whether name is that of a Markdown file.
func HasExtension(name string) bool {
	dot := len(name) - len(extension)
	return dot > 0 && name[dot] == '.' && strings.EqualFold(name[dot:], extension)
}

// namesMarkdown reports whether a target, apart from any anchor or query, ends in ".md".
func namesMarkdown(target string) bool {
	return HasExtension(target) || strings.Contains(target, extension+"#") || strings.Contains(target, extension+"?")
}

// mayNameMarkdown is like namesMarkdown, but also accepts a path that has no extension, as links in a wiki have none.
func mayNameMarkdown(target string) bool {
	if namesMarkdown(target) {
		return true
	}
	file, _, _ := strings.Cut(target, "#")
	return file != "" && !strings.HasSuffix(file, "/") && !strings.Contains(file, "://") && !HasOtherExtension(file)
}

// HasOtherExtension reports whether name ends in a dot and a few letters, as "logo.png" does and "v1.2" does not.
func HasOtherExtension(name string) bool {
	const longestExtension = 5
	suffix := strings.TrimPrefix(path.Ext(name), ".")
	first, _ := utf8.DecodeRuneInString(suffix)
	return len(suffix) <= longestExtension && unicode.IsLetter(first) && !HasExtension(name)
}

// readBarePath records a path in running text, such as docs/deploy.md, given the offset of its extension.
func (s *scanner) readBarePath(text string, dot int) int {
	end := dot + len(extension)
	if continuesName(text[end:]) {
		return dot + 1
	}
	start := s.consumed + len(strings.TrimRightFunc(text[s.consumed:dot], isPathCharacter))
	end += anchorLength(text[end:])
	s.consumed = end

	hasName := start < dot && end-start <= longestTarget
	isInURL := endsInURL(text[max(s.line.Start, start-longestURL):dot])
	if hasName && !isInURL && !followsPlaceholder(text, start) {
		written := Span{Start: start, End: end}
		s.addPointer(Pointer{Syntax: Mention, Span: written, Target: written})
	}
	return end
}

func isPathCharacter(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune(`_-./\~%+`, r)
}

// continuesName reports whether rest makes ".md" the middle of a name, as in "a.mdx" or "a.md.bak".
func continuesName(rest string) bool {
	rest = strings.TrimPrefix(rest, ".")
	return rest != "" && rest[0] < utf8.RuneSelf && unicode.In(rune(rest[0]), unicode.Letter, unicode.Digit)
}

// anchorLength returns the length of the anchor, such as "#first-steps", that starts text, or 0.
func anchorLength(text string) int {
	text = textfile.Head(text, longestURL)
	if !strings.HasPrefix(text, "#") {
		return 0
	}
	rest := strings.TrimLeftFunc(text[1:], func(r rune) bool {
		return r == '-' || unicode.In(r, unicode.Letter, unicode.Digit)
	})
	return len(text) - len(rest)
}

func endsInURL(text string) bool {
	lastWord := text[strings.LastIndexAny(text, " \t()")+1:]
	return strings.Contains(lastWord, "://")
}

// followsPlaceholder reports whether the path at start is the end of a pattern such as "<date>-notes.md".
func followsPlaceholder(text string, start int) bool {
	return start > 0 && strings.IndexByte(">}", text[start-1]) >= 0 && strings.IndexByte("/-_", text[start]) >= 0
}

// readArrow turns the last pointer into an Arrow, if it is a path that ends the line's content after an arrow.
func (s *scanner) readArrow(content Span) {
	last := &s.Pointers[len(s.Pointers)-1]
	endsLine := last.Syntax == Mention && last.Span.End == content.End
	if !endsLine || content.Start < s.Body {
		return
	}
	before := s.text[content.Start:last.Span.Start]
	arrow := lastArrow(before)
	isInCode := !last.Quoted && s.lastCodeSpan.End > content.Start+arrow
	if arrow < 0 || isInCode {
		return
	}
	labelLength := len(strings.TrimRight(before[:arrow], "-"))
	label := trim(s.text, Span{Start: content.Start, End: content.Start + labelLength})
	between := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(before[arrow:], "→"), "->"))
	switch {
	case !namesMarkdown(last.Target.In(s.text)) && !isSurelyEntry(label.In(s.text), last.Target.In(s.text)):
	case between == "":
		last.Syntax, last.Label = Arrow, label
	case !last.Quoted && mayStartPath(between):
		start := content.Start + arrow + strings.Index(before[arrow:], between)
		last.Spaced, last.Label = Span{Start: start, End: last.Span.End}, label
	}
}

// lastArrow returns the offset of the last "→" or "->" in text, or -1.
func lastArrow(text string) int {
	for end := len(text); end > 0; end-- {
		if strings.HasSuffix(text[:end], "→") {
			return end - len("→")
		}
		if strings.HasSuffix(text[:end], "->") {
			return end - len("->")
		}
	}
	return -1
}

// mayStartPath reports whether words can be the first part of a path that has spaces in it.
func mayStartPath(words string) bool {
	return len(words) < longestTarget && !strings.ContainsAny(words, "[]") && !strings.Contains(words, extension)
}

// isSurelyEntry tells "Deploys — staging first → `deploy`" from prose such as "release → `deploy`".
// A target without an extension needs a folder, or a label with a description.
func isSurelyEntry(label, target string) bool {
	return strings.Contains(target, "/") || strings.ContainsAny(label, "—–") || strings.Contains(label, " - ")
}
