package suggest

import (
	"fmt"
	"path"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/naming"
	"github.com/claude-memories/claude-memories/parse"
)

// create suggests a new file for a draft, with its entry.
func (a *adviser) create(d draft) *Suggestion {
	suggestion := &Suggestion{
		Action:      Create,
		FileName:    a.namer.Name(d.memoryType(), naming.FileWords(d.claim)),
		MemoryType:  d.memoryType(),
		Frontmatter: d.frontmatter(),
		Content:     d.content(),
		Reason:      reasonToKeep(d.item),
	}
	if a.options.Store == nil {
		suggestion.IndexLine = memfile.DefaultStyle(".").Line(d.entry(suggestion.FileName))
		return suggestion
	}

	suggestion.Reason += a.remarkOnNeighbours(d)
	suggestion.Path = path.Join(memfile.Folder(a.options.Store), suggestion.FileName)
	entry := d.entry(suggestion.Path)
	suggestion.IndexLine = a.index.Line(entry)
	addition, err := a.index.Propose(entry)
	if err != nil {
		return suggestion // MEMORY.md cannot be edited, and a file without its entry would never be found
	}
	a.index.Accept(addition)
	file := parse.Edit{Path: suggestion.Path, Text: suggestion.Frontmatter.text() + suggestion.Content}
	suggestion.Edits = []parse.Edit{file, addition.Edit}
	return suggestion
}

func reasonToKeep(item parse.Item) string {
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
