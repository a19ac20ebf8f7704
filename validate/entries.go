package validate

import (
	"fmt"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

var duplicateRef = Rule{
	Code:     "DUPLICATE_REF",
	Severity: Warning,
	Summary:  "Two entries under one heading lead with the same file and anchor.",
	Doc: "The second uses up the load limit and adds nothing. A passing mention is not an entry, and in a topic only identical lines count. " +
		"The fix drops the later entry if the lines are identical.",
	run: func(p *pass) {
		for _, file := range p.files {
			if len(file.References) > 1 {
				p.reportRepeatedEntries(file)
			}
		}
	},
}

func (p *pass) reportRepeatedEntries(file *parse.File) {
	type place struct {
		heading      int
		path, anchor string
		line         string
	}
	firstLine := make(map[place]int, 2*len(file.References))
	conflicts := conflictsIn(file)
	for _, entry := range file.References {
		if !entry.IsEntry || entry.Status != parse.Found || entry.Form == parse.Mention || covers(conflicts, entry.Span.Start) {
			continue
		}
		line := file.Line(entry.Span.Start)
		at := place{file.HeadingAbove(entry.Span.Start), entry.Path, entry.Anchor, ""}
		exactly := at
		exactly.line = strings.TrimRight(file.At(line), " \t")
		earlier, identical := firstLine[exactly], true
		if earlier == 0 && file == p.store.Memory {
			earlier, identical = firstLine[at], false
		}
		for _, key := range [...]place{at, exactly} {
			if firstLine[key] == 0 {
				firstLine[key] = file.Position(line.Start).Line
			}
		}
		if earlier == 0 {
			continue
		}
		found := problem{
			file: file, span: entry.Span, subject: entry.Path + "#" + entry.Anchor,
			message: p.nameOf(entry.Path) + " already has an entry under this heading",
			hint:    fmt.Sprintf("merge this entry into the one on line %d", earlier),
		}
		if identical && standsAlone(file, entry, line) {
			found.hint = fmt.Sprintf("remove this copy of line %d", earlier)
			found.fix = replace(file, parse.Span{Start: line.Start - 1, End: line.End}, "")
		}
		p.report(found)
	}
}

// standsAlone reports whether an entry is all on its line, with nothing indented below it.
func standsAlone(file *parse.File, entry parse.Reference, line parse.Span) bool {
	if entry.Span.End > line.End || entry.Form == parse.Arrow && entry.Label.Start < line.Start {
		return false
	}
	indent := func(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }
	return line.End == len(file.Text) || indent(file.Text[line.End+1:]) <= indent(file.At(line))
}

var emptyName = Rule{
	Code:     "EMPTY_NAME",
	Severity: Warning,
	Summary:  "A reference has no name.",
	Doc:      "The name is what tells an agent whether to open the file. The fix uses the topic's own.",
	run: func(p *pass) {
		for file, reference := range referencesIn(p.files) {
			topic := p.store.Topic(reference.Path)
			needsName := reference.Form == parse.Link || reference.Form == parse.Arrow && file == p.store.Memory
			if topic == nil || !needsName || strings.TrimSpace(file.At(reference.Label)) != "" {
				continue
			}
			name := markdown.Escape(topic.Name)
			if reference.Form == parse.Arrow {
				name += " "
			}
			p.report(problem{
				file: file, span: reference.Span, subject: reference.Path,
				message: "the reference to " + p.nameOf(topic.Path) + " has no name",
				hint:    fmt.Sprintf("name it, for example %q", topic.Name),
				fix:     replace(file, reference.Label, name),
			})
		}
	},
}

var noRefs = Rule{
	Code:     "NO_REFS",
	Severity: Note,
	Summary:  "MEMORY.md refers to no topic.",
	Doc:      "That is fine for a small store. Its index is empty, and everything in it is loaded for every task.",
	run: func(p *pass) {
		if memory := p.store.Memory; len(memory.References) == 0 {
			p.report(problem{
				file: memory, span: memory.Line(0),
				message: "MEMORY.md refers to no topic",
				hint:    "add entries such as: - [Deploy notes](deploy.md) — staging first",
			})
		}
	},
}
