package htmlpage

import (
	"fmt"
	"html/template"
	"path"
	"slices"
	"time"

	"github.com/claude-memories/claude-memories/internal/history"
	"github.com/claude-memories/claude-memories/internal/overview"
	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// A storeView is one store as the templates need it.
type storeView struct {
	overview.Store
	// ID is the store's element ID. The IDs of its topics and lines start with it.
	ID     string
	Notes  []topicView
	Groups []findingGroup
	// Index lists every line of the index file.
	Index []lineView

	// idOf maps the path of each file to the ID of the element that shows it.
	idOf map[string]string
	// findingsIn maps the path of each file to its findings.
	findingsIn map[string][]findingView
}

// A topicView is one topic as the templates need it.
type topicView struct {
	*parse.Topic
	ID string
	// File is the topic's path from the folder of the index file.
	File    string
	Tokens  int
	Changed time.Time
	// Usage is nil if no conversation was found.
	Usage     *history.TopicUsage
	NeverUsed bool
	// Level is that of the topic's worst finding.
	Level level
	HTML  template.HTML
	// Excerpt lists the lines around the topic's findings.
	Excerpt   []lineView
	Backlinks []link
}

// A link leads to an element of the page.
type link struct {
	ID, Text string
}

func newStoreView(id string, store overview.Store, converter *converter) storeView {
	parsed := store.Source.Parsed
	view := storeView{
		Store: store,
		ID:    id,
		Notes: make([]topicView, len(parsed.Topics)),
		idOf:  map[string]string{parsed.Memory.Path: id},
	}
	for i, topic := range parsed.Topics {
		view.idOf[topic.Path] = fmt.Sprintf("%s-t%d", id, i+1)
	}
	view.addFindings()
	view.Index = view.indexLines()

	backlinks := view.backlinks()
	parallel.Each(len(parsed.Topics), func(i int) {
		topic := parsed.Topics[i]
		note := topicView{
			Topic:     topic,
			ID:        view.idOf[topic.Path],
			File:      view.nameOf(topic.Path),
			Tokens:    textfile.Tokens(topic.Text),
			Changed:   store.Source.Changed[topic.Path],
			NeverUsed: store.IsNeverUsed(i),
			Level:     worstLevel(view.findingsIn[topic.Path]),
			HTML:      converter.convert(topic.File, view.idOf),
			Excerpt:   view.excerptLines(topic.File),
			Backlinks: backlinks[topic.Path],
		}
		if store.HasHistory() {
			note.Usage = &store.Usage.Topics[i]
		}
		view.Notes[i] = note
	})
	return view
}

// IndexName is the name of the index file, usually MEMORY.md.
func (s storeView) IndexName() string {
	return path.Base(s.Source.Parsed.Memory.Path)
}

// nameOf returns a file's path from the folder of the index file.
func (s storeView) nameOf(file string) string {
	return slashpath.Rel(path.Dir(s.Source.Parsed.Memory.Path), file)
}

// backlinks maps the path of each topic to the files that refer to it.
func (s storeView) backlinks() map[string][]link {
	backlinks := map[string][]link{}
	add := func(target string, from link) {
		known := backlinks[target]
		if len(known) == 0 || known[len(known)-1] != from {
			backlinks[target] = append(known, from)
		}
	}
	index := s.Source.Parsed.Memory
	for _, reference := range index.References {
		line := index.Position(reference.Span.Start).Line
		add(reference.Path, link{ID: lineID(s.ID, line), Text: fmt.Sprintf("%s, line %d", s.IndexName(), line)})
	}
	for _, topic := range s.Source.Parsed.Topics {
		for _, reference := range topic.References {
			if reference.Path != topic.Path {
				add(reference.Path, link{ID: s.idOf[topic.Path], Text: topic.Name})
			}
		}
	}
	return backlinks
}

// Triggers lists the keywords, commands and paths for which the topic asks to be recalled.
func (t topicView) Triggers() []string {
	return slices.Concat(t.Frontmatter.Keywords, t.Frontmatter.Commands, t.Frontmatter.Paths)
}
