package suggest

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/plainyaml"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// A change is new text for a span of a file's Text.
type change struct {
	span parse.Span
	text string
}

// update returns nil unless exactly one topic holds what the note outdates.
// A wrong update damages a note, and a wrong create only repeats one.
func (a *adviser) update(item parse.Item, n note) *Suggestion {
	earlier := slices.Clip(a.history.earlierWordings(item))
	stale := slices.DeleteFunc(a.memory.staleStatements(n, append(earlier, n.claim)), func(s *statement) bool {
		return s.file == a.options.Store.Memory || s.place == inClause && !startsOrEndsLine(s)
	})
	if len(stale) == 0 || slices.ContainsFunc(stale, func(s *statement) bool { return s.file != stale[0].file }) {
		return nil
	}
	topic := a.options.Store.Topic(stale[0].file.Path)
	changes := changesTo(topic, stale, n, earlier)
	if len(changes) == 0 || len(topic.Secrets) > 0 || a.memory.overlaps(topic.File, changes) {
		return nil
	}

	suggestion := updated(topic, changes)
	for _, c := range changes {
		edit, err := topic.Replace(c.span, c.text)
		if err != nil {
			return nil
		}
		suggestion.Edits = append(suggestion.Edits, edit)
	}
	for _, c := range changes {
		a.memory.taken[topic.File] = append(a.memory.taken[topic.File], c.span)
	}
	a.updateEntry(suggestion, topic, n, append(earlier, n.summary))
	suggestion.Reason = fmt.Sprintf("%s holds an earlier wording: %q", a.memory.nameOf(topic.File), textfile.Shorten(stale[0].text, longestDescription))
	if stale[0].words == plainWords(n.claim) || stale[0].words == plainWords(n.summary) {
		suggestion.Reason = fmt.Sprintf("%s holds this as %s, and it is now %s", a.memory.nameOf(topic.File), stale[0].status, item.Status)
	}
	a.memory.updated[item.ID] = a.memory.nameOf(topic.File)
	return suggestion
}

// startsOrEndsLine tells a clause that can be swapped from one in the middle of a person's sentence.
func startsOrEndsLine(s *statement) bool {
	line := s.file.Line(s.span.Start)
	return s.span.End >= line.End-1 || s.span.Start == line.Start+markdown.ContentStart(s.file.At(line))
}

func (m *memory) overlaps(file *parse.File, changes []change) bool {
	return slices.ContainsFunc(changes, func(c change) bool {
		return slices.ContainsFunc(m.taken[file], func(taken parse.Span) bool { return c.span.Start < taken.End && taken.Start < c.span.End })
	})
}

// changesTo rewrites the stale statements, and nothing that a person put around them.
func changesTo(topic *parse.Topic, stale []*statement, n note, earlier []string) []change {
	var changes []change
	frontmatter := n.frontmatter()
	for _, s := range stale {
		switch s.place {
		case afterLabel:
			changes = append(changes, restate(s, n, earlier))
		case inDescription:
			changes = append(changes, change{s.span, plainyaml.Write(frontmatter.Description)})
		case inProse, inClause:
			changes = append(changes, change{s.span, n.caveat() + markdown.Escape(strings.TrimSuffix(n.summary, "."))})
		}
	}
	for _, wording := range append(earlier, n.summary) {
		old := newNote(n.item, wording).frontmatter()
		if topic.Frontmatter.Name == old.Name && old.Name != frontmatter.Name {
			changes = append(changes, change{topic.Frontmatter.NameSpan, plainyaml.Write(frontmatter.Name)})
		}
		// A description that was cut short matches no statement.
		if _, was := cutCaveat(topic.Frontmatter.Description); was == textfile.Shorten(oneLine(wording), longestDescription) {
			changes = append(changes, change{topic.Frontmatter.DescriptionSpan, plainyaml.Write(frontmatter.Description)})
		}
	}
	// Of a sentence and its clause, the narrower change is kept.
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Or(a.span.End-b.span.End, b.span.Start-a.span.Start) })
	var apart []change
	for _, c := range changes {
		if len(apart) == 0 || c.span.Start >= apart[len(apart)-1].span.End {
			apart = append(apart, c)
		}
	}
	return apart
}

// restate replaces a labelled statement and its details. A rationale that the snapshot never gave is a person's, and stays.
func restate(s *statement, n note, earlier []string) change {
	span, text := s.span, strings.TrimSuffix(n.content(), "\n")
	details, _ := detailsAfter(s.file, s.span)
	for _, line := range details {
		span.End = line.End
		rationale, isRationale := strings.CutPrefix(s.file.At(line), rationaleLabel)
		isGiven := func(given string) bool {
			return strings.Contains(plainWords(given), plainWords(markdown.Unescape(rationale)))
		}
		if isRationale && !isGiven(n.rationale) && !slices.ContainsFunc(earlier, isGiven) {
			text += "\n" + earlierLabel + rationale
		} else if strings.HasPrefix(s.file.At(line), earlierLabel) {
			text += "\n" + s.file.At(line)
		}
	}
	return change{span, text}
}

// updated describes the topic as it would be after changes, which are in order.
func updated(topic *parse.Topic, changes []change) *Suggestion {
	header, body := topic.Text[:topic.Frontmatter.End], topic.Body()
	frontmatter := Frontmatter{cmp.Or(topic.Frontmatter.Name, topic.Name), topic.Frontmatter.Description, topic.Type}
	for _, c := range slices.Backward(changes) {
		if c.span.Start >= len(topic.Text)-len(topic.Body()) {
			body = body[:c.span.Start-topic.Frontmatter.End] + c.text + body[c.span.End-topic.Frontmatter.End:]
			continue
		}
		header = header[:c.span.Start] + c.text + header[c.span.End:]
		value := &frontmatter.Description
		if c.span == topic.Frontmatter.NameSpan {
			value = &frontmatter.Name
		}
		*value = plainyaml.Unquote(c.text)
	}
	suggestion := &Suggestion{
		Action: Update, FileName: path.Base(topic.Path), Path: topic.Path, MemoryType: topic.Type,
		Frontmatter: frontmatter, Content: strings.TrimPrefix(body, "\n"),
	}
	if memfile.Frontmatter(frontmatter.Name, frontmatter.Description, frontmatter.Type)+memfile.EndLine(suggestion.Content) != header+body {
		suggestion.FrontmatterText, suggestion.Content = &header, body
	}
	return suggestion
}

// updateEntry brings the topic's line in MEMORY.md up to date, where it repeats an earlier wording.
func (a *adviser) updateEntry(suggestion *Suggestion, topic *parse.Topic, n note, wordings []string) {
	memory := a.options.Store.Memory
	suggestion.IndexLine = a.index.Line(n.entry(topic.Path))
	at := slices.IndexFunc(memory.References, func(r parse.Reference) bool { return r.Path == topic.Path && r.IsEntry })
	if at < 0 {
		return
	}
	entry := memory.References[at]
	line := memory.Line(entry.Span.Start)
	written := memory.At(line)
	for _, wording := range wordings {
		claim, _ := cutBecause(oneLine(wording))
		_, described := cutCaveat(entry.Description)
		switch {
		case isOwnEntry(entry, newNote(n.item, wording)):
			content := markdown.ContentStart(suggestion.IndexLine)
			written = written[:markdown.ContentStart(written)] + suggestion.IndexLine[content:]
		case described != "" && meaningOf(described).says(meaningOf(claim), shareToUpdate):
			written = strings.Replace(written, entry.Description, markdown.Escape(n.frontmatter().Description), 1)
		default:
			continue
		}
		break
	}
	suggestion.IndexLine = written
	if edit, err := memory.Replace(line, written); err == nil && written != memory.At(line) && !a.memory.overlaps(memory, []change{{span: line}}) {
		a.memory.taken[memory] = append(a.memory.taken[memory], line)
		suggestion.Edits = append(suggestion.Edits, edit)
	}
}

// isOwnEntry reports whether an entry says only what was once suggested for old.
func isOwnEntry(entry parse.Reference, old note) bool {
	_, described := cutCaveat(entry.Description)
	return (entry.Name == "" || plainWords(entry.Name) == plainWords(nameFor(old.claim))) &&
		strings.HasPrefix(plainWords(old.summary), plainWords(strings.TrimSuffix(described, "…")))
}
