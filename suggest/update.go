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

// update returns nil unless exactly one topic holds what the note outdates, and no other suggestion changes it.
// A wrong update damages a note, and a wrong create only repeats one.
func (a *adviser) update(n note) *Suggestion {
	earlier := a.history.earlierWordings(n.item)
	stale := a.memory.outdatedBy(n, earlier)
	if !isCertain(stale, n) {
		return nil
	}
	topic := a.options.Store.Topic(stale[0].file.Path)
	if len(topic.Secrets) > 0 || a.changed[topic.Path] {
		return nil
	}

	wordings := append(slices.Clip(earlier), n.summary)
	changes := changesTo(topic, stale, n, wordings)
	suggestion := updated(topic, changes)
	for _, c := range changes {
		edit, err := topic.Replace(c.span, c.text)
		if err != nil {
			return nil
		}
		suggestion.Edits = append(suggestion.Edits, edit)
	}
	name := a.memory.nameOf(topic.File)
	suggestion.Reason = fmt.Sprintf("%s holds an earlier wording: %q", name, textfile.Shorten(stale[0].text, longestDescription))
	if stale[0].status != n.item.Status {
		suggestion.Reason = fmt.Sprintf("%s holds %q as %s, and the item is %s", name, textfile.Shorten(stale[0].text, longestDescription), stale[0].status, n.item.Status)
	}
	a.updateEntry(suggestion, topic, n, wordings)
	a.changed[topic.Path], a.updated[n.item.ID] = true, name
	return suggestion
}

// isCertain reports whether the stale statements are all one and the same, and the note can take their place.
func isCertain(stale []*statement, n note) bool {
	count := map[place]int{}
	for _, s := range stale {
		if count[s.place]++; s.file != stale[0].file {
			return false
		}
	}
	// A sentence that stands twice may be about two things, such as staging and production.
	inBody := count[inProse] + count[afterLabel]
	// Several sentences in the place of one would not be read back as the item.
	fits := count[inProse] == 0 || isOneSentence(n.summary)
	return len(stale) > count[inTitle] && inBody <= 1 && fits
}

func isOneSentence(summary string) bool {
	summary = strings.TrimSuffix(summary, ".")
	return !strings.ContainsAny(summary, "。?") && !strings.Contains(summary, ". ") && !strings.Contains(summary, "! ") &&
		markdown.ContentStart(summary) == 0 && !strings.ContainsAny(summary[:min(1, len(summary))], "#|")
}

// changesTo rewrites the stale statements, and nothing that a person put around them.
func changesTo(topic *parse.Topic, stale []*statement, n note, wordings []string) []change {
	var changes []change
	frontmatter := n.frontmatter()
	for _, s := range stale {
		switch s.place {
		case afterLabel:
			changes = append(changes, restate(s, n, wordings))
		case inDescription:
			changes = append(changes, change{s.span, plainyaml.Write(frontmatter.Description)})
		default:
			changes = append(changes, change{s.span, n.caveat() + markdown.Escape(strings.TrimSuffix(n.summary, "."))})
		}
	}
	for _, wording := range wordings {
		if old := newNote(n.item, wording).frontmatter(); topic.Frontmatter.Name == old.Name && old.Name != frontmatter.Name {
			changes = append(changes, change{topic.Frontmatter.NameSpan, plainyaml.Write(frontmatter.Name)})
		}
		// A description that was cut short matches no statement.
		if _, was := cutCaveat(topic.Frontmatter.Description); was == textfile.Shorten(oneLine(wording), longestDescription) {
			changes = append(changes, change{topic.Frontmatter.DescriptionSpan, plainyaml.Write(frontmatter.Description)})
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return a.span.Start - b.span.Start })
	return slices.CompactFunc(changes, func(a, b change) bool { return a.span.Start == b.span.Start })
}

// restate replaces a labelled statement and the details that were suggested with it. A person's own stay.
func restate(s *statement, n note, wordings []string) change {
	lines := []string{strings.TrimSuffix(n.content(), "\n")}
	keepRationale := func(rationale string) {
		isGiven := func(given string) bool { return strings.Contains(plainWords(given), plainWords(rationale)) }
		if !isGiven(n.rationale) && !slices.ContainsFunc(wordings, isGiven) {
			lines = append(lines, earlierLabel+markdown.Escape(rationale))
		}
	}
	_, reason := cutBecause(s.text)
	keepRationale(reason)
	old := detailsAfter(s.file, s.span)
	for _, line := range old.lines {
		if rationale, ok := strings.CutPrefix(line, rationaleLabel); ok && !strings.Contains(rationale, "](") {
			keepRationale(markdown.Unescape(rationale))
		} else if ok {
			lines = append(lines, earlierLabel+rationale)
		} else if !isSuggestedDetail(line) {
			lines = append(lines, line)
		}
	}
	return change{parse.Span{Start: s.span.Start, End: old.end}, strings.Join(lines, "\n")}
}

func isSuggestedDetail(line string) bool {
	label, value, _ := strings.Cut(line, ": ")
	switch label + ": " {
	case statusLabel:
		return caveats[parse.ItemStatus(value)] != ""
	case confidenceLabel:
		return parse.Confidence(value).AtLeast(parse.Low)
	case sourceLabel:
		word, turns, _ := strings.Cut(value, " ")
		return (word == "turn" || word == "turns") && strings.Count(turns, " ") == strings.Count(turns, ", ")
	}
	return false
}

// updated describes the topic as it would be after changes, which are in order.
func updated(topic *parse.Topic, changes []change) *Suggestion {
	header, body, bodyStart := topic.Text[:topic.Frontmatter.End], topic.Body(), topic.Frontmatter.End
	frontmatter := Frontmatter{cmp.Or(topic.Frontmatter.Name, topic.Name), topic.Frontmatter.Description, topic.Type}
	for _, c := range slices.Backward(changes) {
		switch {
		case c.span.Start >= bodyStart:
			body = body[:c.span.Start-bodyStart] + c.text + body[c.span.End-bodyStart:]
			continue
		case c.span == topic.Frontmatter.NameSpan:
			frontmatter.Name = plainyaml.Unquote(c.text)
		default:
			frontmatter.Description = plainyaml.Unquote(c.text)
		}
		header = header[:c.span.Start] + c.text + header[c.span.End:]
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
