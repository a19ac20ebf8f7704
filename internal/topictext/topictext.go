// Package topictext sorts a topic's text by how much each part says about it, for keywords and for ranking.
package topictext

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/storefile"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

// Text is a topic's text, from its most telling part to its least.
type Text struct {
	Name, Description, Headings, Body string
	// Keywords and Patterns are those that the frontmatter declares. Name has their words too.
	Keywords, Patterns []string
}

// Of returns the text of each topic.
func Of(topics []*parse.Topic) []Text {
	texts := make([]Text, len(topics))
	parallel.Each(len(topics), func(i int) { texts[i] = OfOne(topics[i]) })
	return texts
}

// OfOne returns the text of one topic.
func OfOne(topic *parse.Topic) Text {
	_, stem := storefile.CutType(slashpath.Stem(topic.Path))
	headings := make([]string, len(topic.Headings))
	for i, heading := range topic.Headings {
		headings[i] = topic.At(heading.Span)
	}
	frontmatter := &topic.Frontmatter
	declared := slices.Concat(frontmatter.Keywords, frontmatter.Patterns)
	return Text{
		Name:        topic.Name + "\n" + stem + "\n" + strings.Join(declared, "\n"),
		Description: topic.Description + "\n" + frontmatter.Name + "\n" + frontmatter.Description,
		Headings:    strings.Join(headings, "\n"),
		Body:        topic.Body(),
		Keywords:    frontmatter.Keywords,
		Patterns:    frontmatter.Patterns,
	}
}

// Language returns the language of a store, judged by the openings of texts from all through it.
func Language(texts []Text) words.Language {
	const maxTexts, openingBytes = 12, 200
	var sample strings.Builder
	for i := 0; i < len(texts); i += len(texts)/maxTexts + 1 {
		sample.WriteString(textfile.Head(texts[i].Description, openingBytes) + "\n")
		sample.WriteString(textfile.Head(texts[i].Body, openingBytes) + "\n")
	}
	return words.Detect(sample.String())
}
