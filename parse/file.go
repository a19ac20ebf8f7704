package parse

import (
	"hash/crc32"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// File is one Markdown file of a store.
type File struct {
	Path string
	// Text is the content in UTF-8, with LF endings and no byte-order mark.
	// Secrets in it are masked, so that no later stage can show one.
	Text        string
	Frontmatter Frontmatter
	Headings    []Heading
	References  []Reference
	Secrets     []Secret

	raw      string
	realPath string
	syntax   markdown.Document

	mapOnce sync.Once
	// milestones make Position cheap, also in one huge line.
	milestones []milestone
	// droppedCRs holds the offsets in Text of the line feeds that were CRLF.
	droppedCRs []int
	lineEnding string
}

// Span is a range of bytes in a [File]'s Text. End is exclusive.
type Span struct{ Start, End int }

// Heading is a Markdown heading.
type Heading struct {
	Level int
	// Span covers the heading's text, without its marks.
	Span Span
}

// Secret is the place of a credential.
type Secret struct {
	// Kind names it for a person, as in "GitHub token".
	Kind string
	Span Span
	// Digest tells two secrets apart, and is too short to give one away.
	Digest uint32
	// Uncertain is true for a random value that is labelled as a password, and false for an issuer's token or key.
	Uncertain bool
}

// Position is a place in a file. All three numbers start at 1.
type Position struct {
	Line int
	// Column counts code points.
	Column int
	// ByteColumn counts the bytes of UTF-8.
	ByteColumn int
}

type milestone struct {
	offset int
	Position
}

func newFile(path, realPath, raw string, isStem func(string) bool) (*File, error) {
	text, err := textfile.Decode(raw)
	if err != nil {
		return nil, err
	}
	secrets := secret.Find(text)
	file := &File{Path: path, Text: secret.Mask(text, secrets), raw: raw, realPath: realPath}
	for _, match := range secrets {
		file.Secrets = append(file.Secrets, Secret{Kind: match.Kind, Span: Span{match.Start, match.End}, Digest: crc32.ChecksumIEEE([]byte(text[match.Start:match.End]))})
	}
	file.Frontmatter = readFrontmatter(file.Text)
	document := markdown.Scan(file.Text, markdown.Options{Body: file.Frontmatter.End, NamesTopic: isStem})
	file.syntax = document
	file.Headings = make([]Heading, len(document.Headings))
	for i, heading := range document.Headings {
		file.Headings[i] = Heading{heading.Level, Span(heading.Title)}
	}
	return file, nil
}

// Syntax returns what was found when the file's Markdown was scanned: its comments, code blocks, merge
// conflicts and so on. It serves the other packages of this module, and its type may change in any release.
func (f *File) Syntax() *markdown.Document {
	return &f.syntax
}

// At returns the text that span covers.
func (f *File) At(span Span) string {
	return f.Text[span.Start:span.End]
}

// Body returns the text after the frontmatter.
func (f *File) Body() string {
	return f.Text[f.Frontmatter.End:]
}

// Line returns the line that holds offset, without its line feed.
func (f *File) Line(offset int) Span {
	position := f.Position(offset)
	start := offset - (position.ByteColumn - 1)
	// The last milestone of this line is at most one stride from its end.
	next := sort.Search(len(f.milestones), func(i int) bool { return f.milestones[i].Line > position.Line })
	return Span{start, markdown.LineEnd(f.Text, max(offset, f.milestones[next-1].offset))}
}

// HeadingAbove returns the index in Headings of the heading under which offset lies, or -1.
func (f *File) HeadingAbove(offset int) int {
	return sort.Search(len(f.Headings), func(i int) bool { return f.Headings[i].Span.Start > offset }) - 1
}

// Position returns the line and column of an offset in Text.
func (f *File) Position(offset int) Position {
	f.mapOnce.Do(f.buildMaps)
	next := sort.Search(len(f.milestones), func(i int) bool { return f.milestones[i].offset > offset })
	from := f.milestones[next-1]
	return from.after(f.Text[from.offset:offset])
}

func (p Position) after(text string) Position {
	if lineFeed := strings.LastIndexByte(text, '\n'); lineFeed >= 0 {
		p = Position{p.Line + strings.Count(text, "\n"), 1, 1}
		text = text[lineFeed+1:]
	}
	return Position{p.Line, p.Column + utf8.RuneCountInString(text), p.ByteColumn + len(text)}
}

func (f *File) buildMaps() {
	const stride = 256
	at := milestone{0, Position{1, 1, 1}}
	f.milestones = append(make([]milestone, 0, len(f.Text)/stride+2), at)
	for at.offset < len(f.Text) {
		step := textfile.Head(f.Text[at.offset:], stride)
		at = milestone{at.offset + len(step), at.after(step)}
		f.milestones = append(f.milestones, at)
	}

	raw := textfile.TrimBOM(f.raw)
	for from := 0; ; {
		length := strings.Index(raw[from:], "\r\n")
		if length < 0 {
			break
		}
		f.droppedCRs = append(f.droppedCRs, from+length-len(f.droppedCRs))
		from += length + len("\r\n")
	}
	switch {
	case len(f.droppedCRs)*2 >= at.Line:
		f.lineEnding = "\r\n"
	case at.Line > 1 && !strings.Contains(raw, "\n"):
		f.lineEnding = "\r"
	default:
		f.lineEnding = "\n"
	}
}
