package parse

// Reference is a place where one file points at another.
type Reference struct {
	Form   Form
	Status ReferenceStatus
	// Path is the file that the reference leads to or, if that is missing, where the file would be.
	// It is empty for a reference that leaves the project, and for a wikilink to nothing.
	Path string
	// Anchor is the part of the target after "#".
	Anchor string
	// Candidates are the files whose names differ from a missing one only by
	// letter case, separators, type prefix or folder.
	Candidates []string

	// IsEntry is true when the line is about this reference, and false for one made in passing.
	IsEntry bool
	// Name and Description are plain text, and either may be empty.
	// Name is empty if the link's text only repeats the file's name.
	Name, Description string

	// Span covers the syntax: a whole link or wikilink, or a path with its backticks.
	Span Span
	// Label covers a link's text, or the words before an arrow.
	Label Span
	// Target covers the path as it is written, without its anchor, and without the "mem:" of a MemLink.
	Target Span
}

// Form is the way in which a reference is written.
type Form string

// The forms of reference.
const (
	Link     Form = "link"     // [Deploy](deploy.md)
	Arrow    Form = "arrow"    // Deploy → `deploy.md`
	Wikilink Form = "wikilink" // [[deploy]]
	Mention  Form = "mention"  // see deploy.md
	MemLink  Form = "mem"      // `mem:deploy`, in a [Layout] that has such links
)

// ReferenceStatus says what became of a reference.
type ReferenceStatus string

// The outcomes of following a reference.
const (
	Found   ReferenceStatus = "found"
	Missing ReferenceStatus = "missing"
	Outside ReferenceStatus = "outside" // it leaves the project, and was not followed
)
