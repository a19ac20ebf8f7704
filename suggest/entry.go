package suggest

import (
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

// updateEntry brings the topic's entry up to date where it repeats an earlier wording, in MEMORY.md or a sub-index.
func (a *adviser) updateEntry(suggestion *Suggestion, topic *parse.Topic, n note, wordings []string) {
	suggestion.IndexLine = a.index.Line(n.entry(topic.Path))
	file, entry := a.memory.entryOf(topic)
	if file == nil {
		return
	}
	line := file.Line(entry.Span.Start)
	written, isOwn := file.At(line), false
	for _, wording := range wordings {
		old := newNote(n.item, wording)
		if isOwn = isOwnEntry(entry, old) && path.Dir(file.Path) == path.Dir(a.options.Store.Memory.Path); isOwn {
			written = written[:markdown.ContentStart(written)] + suggestion.IndexLine[markdown.ContentStart(suggestion.IndexLine):]
			break
		}
		written = reworded(written, entry, old, n)
	}
	suggestion.IndexLine = written
	edit, err := file.Replace(line, written)
	if key := file.Path + "\n" + file.At(line); err == nil && written != file.At(line) && !a.changed[key] && !a.changed[file.Path] {
		a.changed[key], suggestion.Edits = true, append(suggestion.Edits, edit)
	} else if !isOwn && len(shared(meaningOf(entry.Name+" "+entry.Description).stems(), n.droppedStems(wordings))) > 0 {
		suggestion.Reason += "; its entry in " + a.memory.nameOf(file) + " may need rewording"
	}
}

func (m *memory) entryOf(topic *parse.Topic) (*parse.File, parse.Reference) {
	for _, file := range slices.Backward(m.files) {
		for i := range file.References {
			if &file.References[i] == topic.Entry {
				return file, *topic.Entry
			}
		}
	}
	return nil, parse.Reference{}
}

// isOwnEntry reports whether an entry says only what was once suggested for old.
func isOwnEntry(entry parse.Reference, old note) bool {
	_, described := cutCaveat(entry.Description)
	described, wasCut := strings.CutSuffix(described, "…")
	described = plainWords(described)
	isOldName := plainWords(entry.Name) == plainWords(nameFor(old.claim))
	isOldSummary := described == plainWords(old.summary) || wasCut && strings.HasPrefix(plainWords(old.summary), described)
	return entry.IsEntry && (isOldName && described == "" || (isOldName || entry.Name == "") && isOldSummary)
}

// reworded replaces the name or the description of a person's entry, where that is the old wording and nothing more.
func reworded(line string, entry parse.Reference, old, n note) string {
	claim, _ := cutBecause(old.summary)
	isOld := func(text string) bool {
		return text != "" && (plainWords(text) == plainWords(old.summary) || meaningOf(text).equals(meaningOf(claim)))
	}
	fresh := n.frontmatter()
	if isOld(entry.Description) {
		// The description is plain text, so it is found by what follows each space.
		for start, end := 1, endOfDescription(line, entry); start < end && end < longestStatement; start++ {
			if line[start-1] == ' ' && markdown.Plain(line[start:end]) == entry.Description {
				line = line[:start] + strings.ReplaceAll(markdown.Escape(fresh.Description), "|", `\|`) + line[end:]
				break
			}
		}
	}
	if isOld(entry.Name) {
		line = strings.Replace(line, "["+markdown.Escape(entry.Name)+"]", "["+markdown.Escape(n.caveat()+fresh.Name)+"]", 1)
	}
	return line
}

func endOfDescription(line string, entry parse.Reference) int {
	if entry.Form == parse.Arrow {
		line = line[:max(0, strings.LastIndex(line, "→"), strings.LastIndex(line, "->"))]
	}
	return len(strings.TrimRight(line, " |"))
}

// droppedStems returns what earlier wordings spoke of, and the note does not.
func (n note) droppedStems(wordings []string) []string {
	current := meaningOf(n.summary).stems()
	earlier := meaningOf(strings.Join(wordings, ". ")).stems()
	return slices.DeleteFunc(earlier, func(stem string) bool { return slices.Contains(current, stem) })
}
