package parse

import (
	"fmt"
	"hash/crc32"
	"sort"
	"sync"

	"github.com/claude-memories/claude-memories/internal/filetree"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// File is one text file of a store.
type File struct {
	Path string
	// Text is the content in UTF-8, with LF line endings and no byte-order mark.
	// Secrets in it are masked, so that no later stage can show one.
	Text        string
	Frontmatter Frontmatter
	Headings    []Heading
	References  []Reference
	Secrets     []Secret

	// raw is the content as it is on disk.
	raw string
	// realPath is Path with symbolic links resolved. It is the path that an Edit has.
	realPath string
	// syntax is nil for a file that was not scanned as Markdown.
	syntax *markdown.Document

	// offsets is built on first use, because most runs need no position in most files.
	offsets     *offsetMap
	offsetsOnce sync.Once
}

// Span is a range of bytes in a [File]'s Text. End is exclusive.
type Span struct{ Start, End int }

func (s Span) in(text string) string { return text[s.Start:s.End] }
func (s Span) isEmpty() bool         { return s.Start == s.End }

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
	// Uncertain is true for a value that looks random and is labelled as a password, or stands in a URL as one.
	// It is false for a private key, and for a token in its issuer's own format.
	Uncertain bool
}

// decodeFile turns the bytes of a file into text, and masks its secrets. Every file of a store comes through here.
func decodeFile(node filetree.Node, raw string) (*File, error) {
	text, err := textfile.Decode(raw)
	if err != nil {
		return nil, err
	}
	matches := secret.Find(text)
	if len(matches) > maxFileElements {
		return nil, fmt.Errorf("has more than the limit of %d secrets", maxFileElements)
	}
	file := &File{Path: node.Path, Text: secret.Mask(text, matches), raw: raw, realPath: node.RealPath}
	for _, match := range matches {
		span := Span{Start: match.Start, End: match.End}
		file.Secrets = append(file.Secrets, Secret{
			Kind:      match.Kind,
			Span:      span,
			Digest:    crc32.ChecksumIEEE([]byte(span.in(text))),
			Uncertain: match.Uncertain,
		})
	}
	return file, nil
}

// scan reads the file's frontmatter and Markdown.
func (f *File) scan(options markdown.Options) error {
	f.Frontmatter = readFrontmatter(f.Text)
	options.Body = f.Frontmatter.End
	document := markdown.Scan(f.Text, options)
	if document.Elements() > options.MaxElements {
		return tooManyElements(options.MaxElements)
	}
	f.syntax = &document
	f.Headings = make([]Heading, len(document.Headings))
	for i, heading := range document.Headings {
		f.Headings[i] = Heading{Level: heading.Level, Span: Span(heading.Title)}
	}
	return nil
}

// Syntax is only for the other packages of this module. It is not part of the
// public API: its result has an internal type, and any release may change or remove it.
//
// It returns what was found when the file's Markdown was scanned: its comments, code blocks, merge conflicts and so on.
func (f *File) Syntax() *markdown.Document {
	if f.syntax != nil {
		return f.syntax
	}
	// The file was not made by Read, or it is not a topic.
	document := markdown.Scan(f.Text, markdown.Options{Body: f.Frontmatter.End})
	return &document
}

// At returns the text that span covers.
func (f *File) At(span Span) string {
	return span.in(f.Text)
}

// Body returns the text after the frontmatter.
func (f *File) Body() string {
	return f.Text[f.Frontmatter.End:]
}

// HeadingAbove returns the index in Headings of the heading under which offset lies, or -1.
func (f *File) HeadingAbove(offset int) int {
	next := sort.Search(len(f.Headings), func(i int) bool { return f.Headings[i].Span.Start > offset })
	return next - 1
}
