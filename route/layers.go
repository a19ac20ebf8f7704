package route

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/topictext"
	"github.com/claude-memories/claude-memories/parse"
)

// Layer is one dispatch table.
type Layer struct {
	Name  string
	Table index.Table
	// Store is the store that Table was built from, if that is at hand. Ranking then reads the
	// whole topic of each entry, and otherwise only the entry. The table's entries may have
	// been filtered, reordered or added to.
	Store *parse.Store
	// Additive keeps the layer from replacing entries, as suits a second store with notes of its own.
	// An entry whose id is taken gets the layer's name added to it.
	Additive bool
}

// merged is the entries of all layers, after later ones have replaced earlier ones.
type merged struct {
	entries []index.Entry
	// texts[i] is what is known of entries[i], and topics[i] is its topic, or nil if that is not at hand.
	texts      []topictext.Text
	topics     []*parse.Topic
	layerNames []string
	// layerOf maps an id to the layer whose entry won, and replacedIn to the layers whose entries lost.
	layerOf    map[string]string
	replacedIn map[string][]string
}

func merge(layers []Layer) merged {
	all := merged{layerOf: map[string]string{}, replacedIn: map[string][]string{}}
	positionOf := map[string]int{}
	for _, layer := range layers {
		all.layerNames = append(all.layerNames, layer.Name)
		topics := layer.topics()
		for i, text := range layer.texts(topics) {
			entry := layer.Table.Entries[i]
			position, isTaken := positionOf[entry.ID]
			for isTaken && layer.Additive {
				entry.ID += "-" + layer.Name
				position, isTaken = positionOf[entry.ID]
			}
			if isTaken {
				all.replace(position, entry, text, topics[i])
			} else {
				positionOf[entry.ID] = len(all.entries)
				all.add(entry, text, topics[i])
			}
			all.layerOf[entry.ID] = layer.Name
		}
	}
	return all
}

func (m *merged) add(entry index.Entry, text topictext.Text, topic *parse.Topic) {
	m.entries = append(m.entries, entry)
	m.texts = append(m.texts, text)
	m.topics = append(m.topics, topic)
}

func (m *merged) replace(position int, entry index.Entry, text topictext.Text, topic *parse.Topic) {
	// A table's entry for the same file knows less of it than the store does, so the store's text is kept.
	isSameFile := path.Base(m.entries[position].Path) == path.Base(entry.Path)
	if isSameFile && text.Body == "" {
		earlier := m.texts[position]
		text.Headings, text.Body, text.Keywords = earlier.Headings, earlier.Body, earlier.Keywords
		topic = cmp.Or(topic, m.topics[position])
	}
	m.entries[position] = entry
	m.texts[position] = text
	m.topics[position] = topic
	m.replacedIn[entry.ID] = append(m.replacedIn[entry.ID], m.layerOf[entry.ID])
}

func (m *merged) conflicts() []Conflict {
	conflicts := []Conflict{}
	for _, entry := range m.entries {
		if losers := m.replacedIn[entry.ID]; losers != nil {
			layers := slices.Concat(losers, []string{m.layerOf[entry.ID]})
			conflicts = append(conflicts, Conflict{EntryID: entry.ID, Layers: layers, Resolution: "override"})
		}
	}
	return conflicts
}

// topics returns the topic of each entry, or nil. It pairs them by id, because
// an id depends on the store alone, whereas a path depends on how the table was built.
func (l Layer) topics() []*parse.Topic {
	topics := make([]*parse.Topic, len(l.Table.Entries))
	if l.Store == nil {
		return topics
	}
	if l.isInOrderOfStore() { // the usual case, which is not worth a second table
		copy(topics, l.Store.Topics)
		return topics
	}
	byID := make(map[string]*parse.Topic, len(l.Store.Topics))
	for i, entry := range index.Build(l.Store, index.Options{Orphans: true, Depth: index.DeclaredOnly}).Entries {
		byID[entry.ID] = l.Store.Topics[i]
	}
	for i, entry := range l.Table.Entries {
		topics[i] = byID[entry.ID]
	}
	return topics
}

// isInOrderOfStore reports whether the names of the files alone show that entry i is that of topic i.
func (l Layer) isInOrderOfStore() bool {
	entries, topics := l.Table.Entries, l.Store.Topics
	if len(entries) != len(topics) {
		return false
	}
	isSeen := make(map[string]bool, len(topics))
	for i, topic := range topics {
		name := path.Base(topic.Path)
		if isSeen[name] || path.Base(entries[i].Path) != name {
			return false
		}
		isSeen[name] = true
	}
	return true
}

// texts returns what is known of each entry: its whole topic if that is at hand.
func (l Layer) texts(topics []*parse.Topic) []topictext.Text {
	texts := make([]topictext.Text, len(topics))
	parallel.Each(len(topics), func(i int) {
		entry := l.Table.Entries[i]
		if topics[i] == nil {
			texts[i] = textOfEntry(entry)
		} else {
			texts[i] = topictext.OfOne(topics[i])
		}
		texts[i].Patterns = entry.Patterns
	})
	return texts
}

func textOfEntry(entry index.Entry) topictext.Text {
	return topictext.Text{
		Name:        strings.Join(slices.Concat([]string{entry.ID}, entry.Keywords, entry.Patterns), "\n"),
		Description: entry.Summary,
		Body:        entry.Body,
	}
}
