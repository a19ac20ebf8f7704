package rank

import (
	"slices"

	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/topictext"
	"github.com/claude-memories/claude-memories/internal/words"
)

// A field is a part of a topic's text.
type field uint8

const (
	inName field = iota
	inDescription
	inHeadings
	inBody
)

var fieldNames = [...]string{inName: "name", inDescription: "description", inHeadings: "headings", inBody: "body"}

// A hit is one place where a topic has a term of the query. It is small, because a large store has millions.
type hit struct {
	// term is an index into the query's terms.
	term  uint16
	field field
	// offset counts bytes from the start of the field.
	offset int32
}

// evidence is all that a query finds in one topic.
type evidence struct {
	// hits are in order of field, and then of offset.
	hits      []hit
	bodyBytes int
}

// without returns the evidence that is left when the marked terms are taken out of the query.
func (e evidence) without(terms []bool) evidence {
	e.hits = slices.DeleteFunc(slices.Clone(e.hits), func(h hit) bool { return terms[h.term] })
	return e
}

// findIn reads every text once, and returns the evidence of each.
func (q *query) findIn(texts []topictext.Text) []evidence {
	found := make([]evidence, len(texts))
	newFinder := func() *finder { return &finder{query: q, termsOf: map[string][]uint16{}} }
	parallel.EachWith(len(texts), newFinder, func(f *finder, i int) { found[i] = f.read(texts[i]) })
	return found
}

// A finder looks for a query's terms on behalf of one worker.
type finder struct {
	*query
	// termsOf remembers the terms in each spelling, so that a word is stemmed only once.
	termsOf map[string][]uint16
}

func (f *finder) read(text topictext.Text) evidence {
	found := evidence{bodyBytes: len(text.Body)}
	fields := [...]string{
		inName:        text.Name,
		inDescription: text.Description,
		inHeadings:    text.Headings,
		inBody:        text.Body,
	}
	for in, content := range fields {
		for offset, word := range f.sieve.Words(content) {
			for _, term := range f.termsIn(word) {
				found.hits = append(found.hits, hit{term: term, field: field(in), offset: int32(offset)})
			}
		}
	}
	return found
}

func (f *finder) termsIn(word string) []uint16 {
	terms, known := f.termsOf[word]
	if known {
		return terms
	}
	for part := range words.Parts(word) {
		if !f.sieve.Passes(part) {
			continue
		}
		index, isTerm := f.indexOf[f.language.Stem(part)]
		if isTerm && !f.language.IsStop(part) {
			terms = append(terms, uint16(index))
		}
	}
	f.termsOf[word] = terms
	return terms
}
