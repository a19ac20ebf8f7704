// Package statement finds what the files of a store assert, sentence by sentence.
//
// [Read] lists the statements of one file, and an [Index] finds those of many files that may say a given claim.
// Text that a file shows but does not assert is left out: code, comments, questions, struck-out text,
// and whatever stands under a heading such as "Rejected".
package statement

import (
	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/parse"
)

// Statement is one thing that a file asserts.
type Statement struct {
	Assertion
	File *parse.File
	// Span is the part of the file that a new wording would replace.
	Span parse.Span

	// wording and meaning are worked out on first use, since most statements are never compared.
	wording string
	meaning *sentence.Meaning
}

// Assertion is a statement without its position. Repeats of a statement have equal assertions.
type Assertion struct {
	// Text has no Markdown markup.
	Text string
	// Status is active unless the file marks the statement as tentative or superseded.
	Status parse.ItemStatus
	Place  Place
	// Kind and Rationale are set only when Place is AfterLabel.
	Kind      parse.ItemKind
	Rationale string
}

// Place says where in its file a statement stands, which decides whether and how it can be rewritten.
type Place uint8

const (
	// InProse is a sentence of a paragraph or a list item.
	InProse Place = iota
	// AfterLabel is a whole line such as "Decision: Use Redis".
	AfterLabel
	// InDescription is the description in the frontmatter.
	InDescription
	// InTitle is a top-level heading.
	InTitle
	// InPassing is a clause, a quotation, a table's cell or an entry for another file. It is never rewritten.
	InPassing
)

// Wording returns the statement's text in the form that [sentence.Normalize] gives.
func (s *Statement) Wording() string {
	if s.wording == "" {
		s.wording = sentence.Normalize(s.Text)
	}
	return s.wording
}

// Meaning returns what the statement claims, without any reason that it gives.
func (s *Statement) Meaning() sentence.Meaning {
	if s.meaning == nil {
		s.meaning = new(sentence.MeaningOf(sentence.Claim(s.Text)))
	}
	return *s.meaning
}
