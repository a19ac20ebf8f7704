// Package markdown reads the Markdown of memory files as people write it, and escapes text for writing.
// Start with [Scan], which finds a file's headings, links, comments and code in one pass.
//
// The package has its own scanner for three reasons. Memory files point at each other in ways that
// CommonMark rejects or does not know. Each pointer needs its exact place, so that a patch can change it.
// And the time must stay proportional to the size of the text, whatever the text is.
package markdown

// Span is a range of bytes, with an exclusive end.
type Span struct{ Start, End int }

// In returns the text that the span covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// IsEmpty reports whether the span covers nothing.
func (s Span) IsEmpty() bool { return s.Start == s.End }

// Document is what [Scan] finds in a text. Each list is in the order of the text.
type Document struct {
	Headings []Heading
	Pointers []Pointer
	Comments []Comment
	// Conflicts run from the first marker of a merge conflict to its last.
	Conflicts []Span
	// Definitions are the lines that give reference-style links their targets.
	Definitions []Span
	// CodeBlocks holds each run of lines of fenced or indented code, with its fences.
	CodeBlocks []Span
	// UnclosedFence is the first line that opens a code fence which is not closed. It is empty if there is none.
	UnclosedFence Span
	// End is where text can be added: the end of the text, or the start of a fence that is still open there.
	End int
}

// Elements counts everything that the document lists.
func (d *Document) Elements() int {
	blocks := len(d.Headings) + len(d.Conflicts) + len(d.Definitions) + len(d.CodeBlocks)
	return blocks + len(d.Pointers) + len(d.Comments)
}

// Heading is a heading in either style: after "#" marks, or above an underline.
type Heading struct {
	Level int
	// Line covers the whole heading, with its marks or its underline.
	Line  Span
	Title Span
}

// Comment is an HTML comment.
type Comment struct {
	Span
	// Block is true when the comment starts its line.
	Block bool
}

// Pointer is text that may name another Markdown file. The caller decides whether
// it does, because that depends on which files exist.
type Pointer struct {
	Syntax Syntax
	// Quoted is true for a path in backticks.
	Quoted bool
	// Doubtful is true for what may be code or an example. It should count only if its file exists.
	Doubtful bool
	// Indented is true inside what CommonMark takes for an indented code block.
	Indented bool
	// Span covers the syntax: a whole link, or a path with its backticks.
	Span Span
	// Line is the line on which the pointer ends.
	Line Span
	// Label is a link's text, a wikilink's alias, or the words before an arrow.
	Label Span
	// Target is the path as it is written, with its anchor.
	Target Span
	// Spaced is set for a Mention that comes a few words after an arrow, as in "→ two words.md".
	// It covers those words and the mention, since together they may be one path.
	Spaced Span
}

// Syntax is the way in which a pointer is written.
type Syntax uint8

// The ways to point at a file.
const (
	Link     Syntax = iota // [Deploy](deploy.md)
	Arrow                  // Deploy → `deploy.md`
	Wikilink               // [[deploy]]
	Mention                // see deploy.md
)
