package route

import (
	"slices"
	"strings"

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

// A hit is one place where a topic has a term of the query.
type hit struct {
	term  uint16
	field field
	// position counts bytes from the start of the field.
	position int32
}

// evidence is all that a query finds in one topic.
type evidence struct {
	hits []hit
	// length is that of the body, in bytes.
	length int
}

// texts returns what a layer knows of each of its entries.
func (l Layer) texts() []topictext.Text {
	if l.Store != nil {
		return topictext.Of(l.Store.Topics[:len(l.Table.Entries)])
	}
	texts := make([]topictext.Text, len(l.Table.Entries))
	for i, entry := range l.Table.Entries {
		texts[i] = topictext.Text{
			Name:        strings.Join(slices.Concat([]string{entry.ID}, entry.Keywords, entry.Patterns), "\n"),
			Description: entry.Summary,
			Body:        entry.Body,
		}
	}
	return texts
}

// gather reads every text once.
func (q *query) gather(texts []topictext.Text) []evidence {
	found := make([]evidence, len(texts))
	// Each worker remembers the terms of each spelling, so that a word is stemmed once.
	parallel.EachWith(len(texts), func() map[string][]uint16 { return map[string][]uint16{} }, func(termsOf map[string][]uint16, i int) {
		text := texts[i]
		found[i].length = len(text.Body)
		for f, content := range [...]string{inName: text.Name, inDescription: text.Description, inHeadings: text.Headings, inBody: text.Body} {
			for start, word := range q.sieve.Words(content) {
				terms, known := termsOf[word]
				if !known {
					terms = q.termsIn(word)
					termsOf[word] = terms
				}
				for _, term := range terms {
					found[i].hits = append(found[i].hits, hit{term, field(f), int32(start)})
				}
			}
		}
	})
	return found
}

func (q *query) termsIn(word string) []uint16 {
	var terms []uint16
	for part := range words.Parts(word) {
		if number, ok := q.termOf(part); ok {
			terms = append(terms, uint16(number))
		}
	}
	return terms
}

func (e evidence) without(terms []bool) evidence {
	e.hits = slices.DeleteFunc(slices.Clone(e.hits), func(h hit) bool { return terms[h.term] })
	return e
}
