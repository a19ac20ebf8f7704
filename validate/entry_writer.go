package validate

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// An entryWriter proposes new entries for MEMORY.md, and keeps count of the room that the accepted ones take.
type entryWriter struct {
	index *memfile.Index
	// load measures MEMORY.md with the accepted entries.
	load parse.Load
}

func newEntryWriter(p *pass) *entryWriter {
	return &entryWriter{index: memfile.NewIndex(p.store), load: loadBeforeAdding(p)}
}

// loadBeforeAdding measures MEMORY.md as it counts once something follows it. The agent trims the blank lines around
// a final comment, but they count as soon as an entry comes after them. So this adds a line, measures, and takes that
// line off again.
func loadBeforeAdding(p *pass) parse.Load {
	const extraLine = "\nx"
	memory := p.store.Memory
	end := max(memory.Frontmatter.End, len(strings.TrimRight(memory.Text, " \t\n")))
	load := memfile.MeasureDraft(p.store, memory.Text[:end]+extraLine, p.options.Limit)
	load.Lines--
	load.Chars -= len(extraLine)
	return load
}

// propose returns an entry for a topic. An error completes a sentence that starts with "MEMORY.md".
func (w *entryWriter) propose(topic *parse.Topic) (memfile.Addition, error) {
	entry := memfile.Entry{Name: topic.Name, Description: topic.Description, Path: topic.Path, Type: topic.Type}
	quotesMaskedSecret := len(topic.Secrets) > 0 && strings.Contains(entry.Name+entry.Description, "****")
	if quotesMaskedSecret {
		entry.Name = slashpath.Stem(topic.Path)
		entry.Description = ""
	}
	return w.index.Propose(entry)
}

func (w *entryWriter) hasRoomFor(entry memfile.Addition) bool {
	load := w.loadWith(entry)
	return load.Lines <= load.Limit.Lines && load.Chars <= load.Limit.Chars
}

// accept records that an entry will be added, so that later ones follow it.
func (w *entryWriter) accept(entry memfile.Addition) {
	w.index.Accept(entry)
	w.load = w.loadWith(entry)
}

func (w *entryWriter) loadWith(entry memfile.Addition) parse.Load {
	load := w.load
	load.Lines += strings.Count(entry.Text, "\n")
	load.Chars += textfile.Units(entry.Text)
	return load
}
