package stale

// This file cuts one line of a note into words, code spans and link targets.

import (
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/markdown"
)

// withoutPunctuation trims a word, and keeps the brackets that are part of a path such as "app/(shop)/[id]".
func withoutPunctuation(line string, word markdown.Span) markdown.Span {
	const mostMarks = 8
	for range mostMarks {
		text := word.In(line)
		switch {
		case text == "":
			return word
		case strings.ContainsAny(text[len(text)-1:], ".:!?~") || endsInUnopenedBracket(text):
			word.End--
		case strings.ContainsAny(text[:1], "@!") || startsWithSentenceBracket(text):
			word.Start++
		case strings.HasPrefix(text, "~~"):
			word.Start += len("~~")
		default:
			return word
		}
	}
	return word
}

func endsInUnopenedBracket(text string) bool {
	for _, pair := range []string{"()", "[]"} {
		if text[len(text)-1] == pair[1] && strings.Count(text, pair[1:]) > strings.Count(text, pair[:1]) {
			return true
		}
	}
	return false
}

// startsWithSentenceBracket is true for "(src/pool.go)", and false for "(shop)/page.tsx".
func startsWithSentenceBracket(text string) bool {
	firstName, _, _ := strings.Cut(text, "/")
	return strings.ContainsAny(text[:1], "([") && !strings.ContainsAny(firstName, ")]")
}

// pathWords returns each word of a line that has a slash or a backslash in it.
func pathWords(line string) []markdown.Span {
	var words []markdown.Span
	start := 0
	endWord := func(end, next int) {
		if strings.ContainsAny(line[start:end], `/\`) {
			words = append(words, markdown.Span{Start: start, End: end})
		}
		start = next
	}
	for offset, r := range line {
		switch {
		case offset < start:
		case strings.HasPrefix(line[offset:], "]("):
			endWord(offset, offset+len("]("))
		case endsPath(r):
			endWord(offset, min(len(line), offset+len(string(r))))
		}
	}
	endWord(len(line), len(line))
	return words
}

func endsPath(r rune) bool {
	if r > unicode.MaxASCII {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
	}
	return r <= ' ' || strings.ContainsRune("`\"'<>|,;*{}=", r)
}

// codeSpans returns what lies between each pair of backtick runs of one length.
func codeSpans(line string) []markdown.Span {
	var spans []markdown.Span
	var opener markdown.Span
	for offset := 0; ; {
		distance := strings.IndexByte(line[offset:], '`')
		if distance < 0 {
			return spans
		}
		run := markdown.Span{Start: offset + distance}
		run.End = len(line) - len(strings.TrimLeft(line[run.Start:], "`"))
		offset = run.End
		switch opener.End - opener.Start {
		case 0:
			opener = run
		case run.End - run.Start:
			spans = append(spans, markdown.Span{Start: opener.End, End: run.Start})
			opener = markdown.Span{}
		}
	}
}

// linkTargets returns the targets of a line's inline links, or that of the link which the line defines.
func linkTargets(line string) []markdown.Span {
	if label, _, found := strings.Cut(line, "]: "); found && strings.LastIndexByte(label, '[') == 0 {
		return []markdown.Span{linkTargetAt(line, len(label)+len("]: "))}
	}
	var targets []markdown.Span
	for offset := 0; ; {
		distance := strings.Index(line[offset:], "](")
		if distance < 0 {
			return targets
		}
		target := linkTargetAt(line, offset+distance+len("]("))
		targets = append(targets, target)
		offset = target.End
	}
}

// linkTargetAt reads up to ">" if the target starts with "<", and else up to a space or the link's own ")".
func linkTargetAt(line string, start int) markdown.Span {
	if inner, isBracketed := strings.CutPrefix(line[start:], "<"); isBracketed {
		target, _, _ := strings.Cut(inner, ">")
		return markdown.Span{Start: start + 1, End: start + 1 + len(target)}
	}
	end, depth := start, 0
	for ; end < len(line) && line[end] > ' '; end++ {
		switch line[end] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth < 0 {
			break
		}
	}
	return markdown.Span{Start: start, End: end}
}
