package memfile

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// The most characters of a name and of a description that an entry shows.
const (
	longestName = 100
	// LongestDescription is exported for callers that would rather reword a description than have it cut.
	LongestDescription = 150
)

// Entry is what one line of MEMORY.md says. Its text is plain, not Markdown.
type Entry struct {
	Name, Description string
	// Path is relative to the project.
	Path string
	Type string
}

// Line returns the entry's line, without a line feed. The text is escaped, so that the line
// refers to the entry's file and to no other.
func (s Style) Line(entry Entry) string {
	name := escapeWithin(entry.Name, longestName)
	description := escapeWithin(entry.Description, LongestDescription)
	if s.HidesName() {
		description = cmp.Or(description, name)
	} else if strings.EqualFold(description, name) {
		description = ""
	}

	target := s.prefix + slashpath.Rel(s.base, entry.Path)
	if s.form == parse.Arrow && canPrecedeArrow(name) && isSimplePath(target) {
		label := s.withDescription(s.emphasis+name+s.emphasis, description)
		return s.bullet + label + " " + s.arrow + " " + s.quote + target + s.quote
	}
	reference := s.emphasis + s.reference(name, target) + s.emphasis
	if s.isTable() {
		return row(s.columns, map[column]string{
			referenceColumn:   reference,
			nameColumn:        name,
			descriptionColumn: cmp.Or(description, name),
			typeColumn:        markdown.Escape(textfile.OneLine(entry.Type)),
		})
	}
	line := s.bullet + s.withDescription(reference, description)
	if looksLikeArrow(description) {
		// An arrow to a file must end its line, so a full stop makes this one plain text.
		line += "."
	}
	return line
}

// HidesName reports whether an entry shows its file's name in place of its own.
func (s Style) HidesName() bool {
	return s.form == parse.Wikilink || s.form == parse.Mention || s.showsFileName
}

func escapeWithin(text string, limit int) string {
	return markdown.Escape(textfile.Shorten(textfile.OneLine(text), limit))
}

// reference writes a target in the store's form, or as a link if that form cannot hold it.
func (s Style) reference(name, target string) string {
	switch {
	case s.form == parse.Wikilink && isSimplePath(target):
		return "[[" + strings.TrimSuffix(target, ".md") + "]]"
	case s.form == parse.Mention && isSimplePath(target) && !slashpath.Escapes(target):
		return s.quote + target + s.quote
	case s.showsFileName:
		name = markdown.Escape(path.Base(target))
	}
	// The prefix was copied from a link, so it is already encoded.
	return "[" + name + "](" + s.prefix + LinkTarget(strings.TrimPrefix(target, s.prefix)) + ")"
}

func (s Style) withDescription(head, description string) string {
	if description == "" {
		return head
	}
	return head + s.separator + description
}

func looksLikeArrow(text string) bool {
	hasArrow := strings.Contains(text, "→") || strings.Contains(text, "->")
	return hasArrow && mentionsFile(text)
}

func mentionsFile(text string) bool { return strings.Contains(strings.ToLower(text), ".md") }

// canPrecedeArrow reports whether a name can open a line without being read as markup or as a file.
func canPrecedeArrow(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	opensWithWord := unicode.IsLetter(first) || unicode.IsDigit(first)
	isListMarker := markdown.ListMarker(name+" ") > 0
	return opensWithWord && !isListMarker && !mentionsFile(name)
}

// isSimplePath reports whether a path can be written without escapes.
func isSimplePath(target string) bool {
	return !strings.ContainsFunc(target, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("_-./", r)
	})
}

// LinkTarget percent-encodes the characters that would end a link's target, or change its meaning.
func LinkTarget(file string) string {
	var target strings.Builder
	for _, c := range []byte(file) {
		if c <= ' ' || strings.IndexByte("%()<>[]#?:`\"\\|", c) >= 0 {
			fmt.Fprintf(&target, "%%%02X", c)
		} else {
			target.WriteByte(c)
		}
	}
	return target.String()
}
