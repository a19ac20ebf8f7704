// Package excerpt cuts from a note the part that is worth quoting, within a number of bytes.
package excerpt

import (
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// Excerpt is a part of a note's body.
type Excerpt struct {
	Text string
	// FirstLine and LastLine are line numbers in the file.
	FirstLine, LastLine int
	// IsWhole is true if Text is all of the body.
	IsWhole bool
}

// Of returns the whole body if it fits in maxBytes, and otherwise the passage around an offset in the body.
// A passage is whole lines, from the start of a paragraph if that is near. Only an overlong line is cut.
func Of(file *parse.File, offset, maxBytes int) Excerpt {
	body := file.Body()
	start := len(body) - len(strings.TrimLeft(body, "\n"))
	end := max(start, len(strings.TrimRight(body, " \t\n")))
	isWhole := end-start <= maxBytes
	if !isWhole {
		start = max(start, startOfPassage(body, min(offset, end), maxBytes/3))
		end = endOfPassage(body[:end], start, maxBytes)
	}
	return Excerpt{
		Text:      markCuts(body, start, end),
		FirstLine: file.Position(file.Frontmatter.End + start).Line,
		LastLine:  file.Position(file.Frontmatter.End + end).Line,
		IsWhole:   isWhole,
	}
}

// startOfPassage goes back from an offset, by at most reach bytes, to the best place to start reading.
func startOfPassage(body string, offset, reach int) int {
	from := offset - reach
	if from <= 0 {
		return 0
	}
	before := body[from:offset]
	if heading := strings.LastIndex(before, "\n#"); heading >= 0 {
		return from + heading + len("\n")
	}
	for _, boundary := range []string{"\n\n", "\n", ". ", "。", " "} {
		if at := strings.LastIndex(before, boundary); at >= 0 {
			return from + at + len(boundary)
		}
	}
	for from < offset && !utf8.RuneStart(body[from]) {
		from++
	}
	return from
}

// endOfPassage returns the best place to stop reading, in the second half of what fits.
func endOfPassage(body string, start, maxBytes int) int {
	fitting := textfile.Head(body[start:], maxBytes)
	if start+len(fitting) == len(body) {
		return len(body)
	}
	for _, boundary := range []string{"\n", " "} {
		if at := strings.LastIndex(fitting, boundary); at > len(fitting)/2 {
			return start + len(strings.TrimRight(fitting[:at], " \n"))
		}
	}
	return start + len(fitting)
}

// markCuts returns a range of the body, with an ellipsis at an end that lies inside a line.
func markCuts(body string, start, end int) string {
	text := body[start:end]
	if start > 0 && body[start-1] != '\n' {
		text = "…" + text
	}
	restOfLine, _, _ := strings.Cut(body[end:], "\n")
	if strings.TrimSpace(restOfLine) != "" {
		text += "…"
	}
	return text
}
