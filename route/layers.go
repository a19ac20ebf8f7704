package route

import (
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/index"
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
}

// merged is the entries of all layers, after later ones have replaced earlier ones.
type merged struct {
	entries []index.Entry
	// texts[i] is what is known of entries[i].
	texts      []topictext.Text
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
		for i, text := range layer.texts() {
			entry := layer.Table.Entries[i]
			if position, isTaken := positionOf[entry.ID]; isTaken {
				all.replace(position, entry, text)
			} else {
				positionOf[entry.ID] = len(all.entries)
				all.entries = append(all.entries, entry)
				all.texts = append(all.texts, text)
			}
			all.layerOf[entry.ID] = layer.Name
		}
	}
	return all
}

func (m *merged) replace(position int, entry index.Entry, text topictext.Text) {
	// A table's entry for the same file knows less of it than the store does, so the store's text is kept.
	isSameFile := path.Base(m.entries[position].Path) == path.Base(entry.Path)
	if isSameFile && text.Body == "" {
		earlier := m.texts[position]
		text.Headings, text.Body, text.Keywords = earlier.Headings, earlier.Body, earlier.Keywords
	}
	m.entries[position] = entry
	m.texts[position] = text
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

// texts returns what a layer knows of each of its entries.
func (l Layer) texts() []topictext.Text {
	topicTexts := map[string]topictext.Text{}
	if l.Store != nil {
		topicTexts = textsByID(l.Store)
	}
	texts := make([]topictext.Text, len(l.Table.Entries))
	for i, entry := range l.Table.Entries {
		text, isTopic := topicTexts[entry.ID]
		if !isTopic {
			text = textOfEntry(entry)
		}
		text.Patterns = entry.Patterns
		texts[i] = text
	}
	return texts
}

// textsByID pairs topics with entries by id. An id depends on the store alone,
// whereas a path depends on how the table was built.
func textsByID(store *parse.Store) map[string]topictext.Text {
	entries := index.Build(store, index.Options{Orphans: true, Depth: index.DeclaredOnly}).Entries
	byID := make(map[string]topictext.Text, len(entries))
	for i, text := range topictext.Of(store.Topics) {
		byID[entries[i].ID] = text
	}
	return byID
}

func textOfEntry(entry index.Entry) topictext.Text {
	return topictext.Text{
		Name:        strings.Join(slices.Concat([]string{entry.ID}, entry.Keywords, entry.Patterns), "\n"),
		Description: entry.Summary,
		Body:        entry.Body,
	}
}
