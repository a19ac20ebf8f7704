package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/parse"
)

var duplicateRef = Rule{
	Code:     "DUPLICATE_REF",
	Severity: Warning,
	Summary:  "Two entries under one heading lead with the same file and anchor.",
	Doc: "The second uses up the load limit and adds nothing. A passing mention is not an entry, and in a topic only a line that repeats the one above it counts. " +
		"The fix drops the later entry if the lines are identical and in one list.",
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
	}
	earlierLines := make(map[place][]parse.Span, len(file.References))
	conflicts := conflictsIn(file)
	for _, entry := range file.References {
		if !entry.IsEntry || entry.Status != parse.Found || entry.Form == parse.Mention || covers(conflicts, entry.Span.Start) {
			continue
		}
		at, line := place{file.HeadingAbove(entry.Span.Start), entry.Path, entry.Anchor}, file.Line(entry.Span.Start)
		earlier := earlierLines[at]
		if earlierLines[at] = append(earlier, line); earlier == nil {
			continue
		}
		const mostCompared = 8
		earlier = earlier[max(0, len(earlier)-mostCompared):]
		original := slices.IndexFunc(earlier, func(other parse.Span) bool { return isCopy(file, other, line, file == p.store.Memory) })
		if original < 0 && file != p.store.Memory {
			continue
		}
		found := problem{
			file: file, span: entry.Span, subject: entry.Path + "#" + entry.Anchor,
			message: p.nameOf(entry.Path) + " already has an entry under this heading",
			hint:    fmt.Sprintf("merge this entry into the one on line %d", file.Position(earlier[0].Start).Line),
		}
		if original >= 0 && standsAlone(file, entry, line) {
			found.hint = fmt.Sprintf("remove this copy of line %d", file.Position(earlier[original].Start).Line)
			found.fix = &replacement{parse.Span{Start: line.Start - 1, End: line.End}, ""}
		}
		p.report(found)
	}
}

// isCopy reports whether two lines are the same, with no label or parent item between them that gives the later its own meaning.
func isCopy(file *parse.File, earlier, later parse.Span, mayBeApart bool) bool {
	const farthest = 64 << 10
	line, between := strings.TrimRight(file.At(later), " \t"), file.Text[earlier.End:later.Start]
	if strings.TrimRight(file.At(earlier), " \t") != line || len(between) > farthest || !mayBeApart && between != "\n" {
		return false
	}
	for other := range strings.Lines(between) {
		other = strings.TrimRight(other, " \t\n")
		isLabel := markdown.ContentStart(other) == 0 && !strings.Contains(other, ".md") && (strings.HasSuffix(other, ":") || strings.HasSuffix(other, "**"))
		if other != "" && markdown.Indent(other) < markdown.Indent(line) || isLabel {
			return false
		}
	}
	return true
}

// standsAlone reports whether an entry is all on its line, with nothing below that belongs to it.
func standsAlone(file *parse.File, entry parse.Reference, line parse.Span) bool {
	isWrapped := entry.Span.End > line.End || entry.Form == parse.Arrow && entry.Label.Start < line.Start
	return !isWrapped && memfile.EndOfItem(file, line.End) == line.End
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
				fix:     &replacement{reference.Label, name},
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
