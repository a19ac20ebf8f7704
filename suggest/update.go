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
	"github.com/claude-memories/claude-memories/internal/statement"
	"github.com/claude-memories/claude-memories/parse"
)

// update suggests rewriting what a draft outdates. It returns nil unless all of that is in one topic,
// which no other suggestion changes.
func (a *adviser) update(d draft) *Suggestion {
	earlier := a.history.earlierWordings(d.item)
	outdated := a.memory.outdatedBy(d, earlier)
	if !isSafeToReplace(outdated, d) {
		return nil
	}
	topic := a.options.Store.Topic(outdated[0].File.Path)
	if len(topic.Secrets) > 0 || a.changedFiles[topic.Path] || a.options.Store.Layout.Generated {
		return nil
	}

	revision := revision{draft: d, wordings: slices.Concat(earlier, []string{d.summary})}
	changes := revision.changesTo(topic, outdated)
	suggestion := describeUpdate(topic, changes)
	for _, change := range changes {
		edit, err := topic.Replace(change.span, change.text)
		if err != nil {
			return nil
		}
		suggestion.Edits = append(suggestion.Edits, edit)
	}
	name := a.memory.nameOf(topic.File)
	suggestion.Reason = reasonToUpdate(name, outdated[0], d.item) + d.triggers.remarkOn(topic.File)
	a.updateEntry(suggestion, topic, revision)
	a.changedFiles[topic.Path] = true
	a.updatedBy[d.item.ID] = topic.File
	return suggestion
}

// isSafeToReplace reports whether the outdated statements are certainly one note, whose place the draft can take.
func isSafeToReplace(outdated []*statement.Statement, d draft) bool {
	count := map[statement.Place]int{}
	for _, s := range outdated {
		if s.File != outdated[0].File {
			return false
		}
		count[s.Place]++
	}
	switch {
	case count[statement.InTitle] == len(outdated):
		return false // there are none, or only a title, which names a subject and states nothing
	case count[statement.InProse]+count[statement.AfterLabel] > 1:
		return false // a sentence that stands twice may be about two things, such as staging and production
	case count[statement.InProse] == 1:
		return isOneSentence(d.summary) // anything else would not be read back as the item
	default:
		return true
	}
}

func isOneSentence(summary string) bool {
	summary = strings.TrimSuffix(summary, ".")
	hasBreak := strings.ContainsAny(summary, "。?") || strings.Contains(summary, ". ") || strings.Contains(summary, "! ")
	opensBlock := markdown.ContentStart(summary) > 0 || strings.IndexAny(summary, "#|") == 0
	return !hasBreak && !opensBlock
}

func reasonToUpdate(fileName string, outdated *statement.Statement, item parse.Item) string {
	quoted := shortened(outdated.Text)
	if outdated.Status != item.Status {
		return fmt.Sprintf("%s holds %q as %s, and the item is %s", fileName, quoted, outdated.Status, item.Status)
	}
	return fmt.Sprintf("%s holds an earlier wording: %q", fileName, quoted)
}

// describeUpdate returns a suggestion that shows the topic as it would be after the changes, which are in order.
func describeUpdate(topic *parse.Topic, changes []change) *Suggestion {
	bodyStart := topic.Frontmatter.End
	header, body := topic.Text[:bodyStart], topic.Body()
	frontmatter := Frontmatter{
		Name:        cmp.Or(topic.Frontmatter.Name, topic.Name),
		Description: topic.Frontmatter.Description,
		Type:        topic.Type,
	}
	// Going backwards keeps the offsets of the remaining changes right.
	for _, change := range slices.Backward(changes) {
		if change.span.Start >= bodyStart {
			body = body[:change.span.Start-bodyStart] + change.text + body[change.span.End-bodyStart:]
			continue
		}
		header = header[:change.span.Start] + change.text + header[change.span.End:]
		if change.span == topic.Frontmatter.NameSpan {
			frontmatter.Name = plainyaml.Unquote(change.text)
		} else {
			frontmatter.Description = plainyaml.Unquote(change.text)
		}
	}

	suggestion := &Suggestion{
		Action:      Update,
		FileName:    path.Base(topic.Path),
		Path:        topic.Path,
		MemoryType:  topic.Type,
		Frontmatter: frontmatter,
		Content:     strings.TrimPrefix(body, "\n"),
	}
	hasUsualLayout := frontmatter.text()+memfile.EndLine(suggestion.Content) == header+body
	if !hasUsualLayout {
		suggestion.FrontmatterText = &header
		suggestion.Content = body
	}
	return suggestion
}
