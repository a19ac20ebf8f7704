// Package topictext sorts a topic's words by how much they say about it, for keywords and for routing.
package topictext

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

// Text is a topic's text, from its most telling part to its least.
type Text struct {
	Name, Description, Headings, Body string
	// Declared lists the frontmatter's keywords. They and its patterns are part of Name too.
	Declared []string
}

// Of returns the text of each topic.
func Of(topics []*parse.Topic) []Text {
	texts := make([]Text, len(topics))
	parallel.Each(len(topics), func(i int) {
		topic := topics[i]
		_, stem := slashpath.CutType(slashpath.Stem(topic.Path))
		headings := make([]string, len(topic.Headings))
		for j, heading := range topic.Headings {
			headings[j] = topic.At(heading.Span)
		}
		declared := slices.Concat(topic.Frontmatter.Keywords, topic.Frontmatter.Patterns)
		texts[i] = Text{
			Declared:    topic.Frontmatter.Keywords,
			Name:        topic.Name + "\n" + stem + "\n" + strings.Join(declared, "\n"),
			Description: topic.Description + "\n" + topic.Frontmatter.Name + "\n" + topic.Frontmatter.Description,
			Headings:    strings.Join(headings, "\n"),
			Body:        topic.Body(),
		}
	})
	return texts
}

// Language returns the language of a store, judged by the openings of texts from all through it.
func Language(texts []Text) words.Language {
	const mostTexts, opening = 12, 200
	var sample strings.Builder
	for i := 0; i < len(texts); i += len(texts)/mostTexts + 1 {
		sample.WriteString(textfile.Head(texts[i].Description, opening) + "\n" + textfile.Head(texts[i].Body, opening) + "\n")
	}
	return words.Detect(sample.String())
}
