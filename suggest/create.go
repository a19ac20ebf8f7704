package suggest

import (
	"fmt"
	"path"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/parse"
)

// create suggests a new file for a draft, with its entry.
func (a *adviser) create(d draft) *Suggestion {
	suggestion := &Suggestion{
		Action:      Create,
		FileName:    a.namer.Name(d.memoryType(), d.fileWords()),
		MemoryType:  d.memoryType(),
		Frontmatter: d.frontmatter(),
		Content:     d.content(),
		Reason:      a.reasonToKeep(d),
	}
	if d.header() != suggestion.Frontmatter.text() {
		suggestion.FrontmatterText = new(d.header())
	}
	if a.options.Store == nil {
		style := memfile.DefaultStyle(".")
		suggestion.IndexLine = style.Line(d.newEntry(style, suggestion.FileName))
		return suggestion
	}
	suggestion.Reason += a.remarkOnNeighbours(d)
	a.placeInStore(suggestion, d)
	return suggestion
}

// placeInStore gives a create its path, its entry and the edits that make both.
func (a *adviser) placeInStore(suggestion *Suggestion, d draft) {
	store := a.options.Store
	suggestion.Path = path.Join(memfile.Folder(store), suggestion.FileName)
	if store.Layout.Generated {
		return // the agent would overwrite any edit
	}
	file := memfile.NewFile(store, suggestion.Path, d.header()+suggestion.Content)
	if store.NoIndex {
		suggestion.Edits = []parse.Edit{file}
		return
	}
	entry := d.newEntry(a.index.Style, suggestion.Path)
	suggestion.IndexLine = a.index.Line(entry)
	addition, err := a.index.Propose(entry)
	if err != nil {
		return // MEMORY.md cannot be edited, and a file without its entry would never be found
	}
	a.index.Accept(addition)
	suggestion.Edits = []parse.Edit{file, addition.Edit}
}

func (a *adviser) reasonToKeep(d draft) string {
	if d.isNote && a.options.Store == nil {
		return "no store was compared"
	}
	if d.isNote {
		return "the store does not say this yet"
	}
	item := d.item
	turns := english.Count(len(item.Turns()), "source turn")
	return fmt.Sprintf("%s %s, %s confidence, %s", item.Status, item.Kind, item.Confidence, turns)
}

// remarkOnNeighbours continues a create's reason with the file that a person should read beside the new one, if any.
func (a *adviser) remarkOnNeighbours(d draft) string {
	outdated := a.memory.stillSaying(a.history.earlierWordings(d.item))
	if outdated != nil {
		return fmt.Sprintf("; %s still says %q", a.memory.nameOf(outdated.File), shortened(outdated.Text))
	}
	related := a.memory.relatedTopic(d.claim)
	if related != nil {
		return "; related: " + a.memory.nameOf(related.File)
	}
	return ""
}
