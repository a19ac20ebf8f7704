package suggest

import (
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/naming"
	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/internal/statement"
	"github.com/claude-memories/claude-memories/parse"
)

// An entryKey identifies a line of MEMORY.md or of a sub-index.
type entryKey struct {
	path string
	line parse.Span
}

// updateEntry adds to an update the edit of the topic's entry, if that repeats an earlier wording.
func (a *adviser) updateEntry(suggestion *Suggestion, topic *parse.Topic, r revision) {
	if a.options.Store.NoIndex {
		return
	}
	suggestion.IndexLine = a.index.Line(r.entry(topic.Path))
	file := a.memory.fileWithEntry(topic)
	if file == nil {
		return
	}
	entry := *topic.Entry
	span := file.Line(entry.Span.Start)
	oldLine := file.At(span)

	// A fresh line links from the folder of MEMORY.md, so it does not fit a sub-index in another folder.
	isBesideMemory := path.Dir(file.Path) == path.Dir(a.options.Store.Memory.Path)
	isGenerated := isBesideMemory && r.generated(entry)
	if isGenerated {
		suggestion.IndexLine = withMarginOf(oldLine, suggestion.IndexLine)
	} else {
		suggestion.IndexLine = r.reworded(oldLine, entry)
	}

	key := entryKey{path: file.Path, line: span}
	edit, err := file.Replace(span, suggestion.IndexLine)
	isFree := !a.changedEntries[key] && !a.changedFiles[file.Path]
	if err == nil && isFree && suggestion.IndexLine != oldLine {
		a.changedEntries[key] = true
		suggestion.Edits = append(suggestion.Edits, edit)
		return
	}
	if !isGenerated && r.mentionsDroppedWords(entry) {
		suggestion.Reason += "; its entry in " + a.memory.nameOf(file) + " may need rewording"
	}
}

// withMarginOf gives newLine the indentation and list marker of oldLine.
func withMarginOf(oldLine, newLine string) string {
	return oldLine[:markdown.ContentStart(oldLine)] + newLine[markdown.ContentStart(newLine):]
}

// generated reports whether an entry says only what was once suggested for one of the item's wordings.
func (r revision) generated(entry parse.Reference) bool {
	_, description := statement.CutCaveat(entry.Description)
	description, isCutShort := strings.CutSuffix(description, "…")
	description = sentence.Normalize(description)

	matches := func(wording string) bool {
		old := newDraft(r.item, wording)
		hasOldName := sentence.Normalize(entry.Name) == sentence.Normalize(naming.Title(old.claim))
		summary := sentence.Normalize(old.summary)
		switch {
		case hasOldName && description == "":
			return true
		case !hasOldName && entry.Name != "":
			return false
		case isCutShort:
			return strings.HasPrefix(summary, description)
		default:
			return summary == description
		}
	}
	return entry.IsEntry && slices.ContainsFunc(r.wordings, matches)
}

// reworded returns the line of an entry that a person wrote. It replaces the name or the description,
// if that is one of the item's wordings and nothing more.
func (r revision) reworded(line string, entry parse.Reference) string {
	fresh := r.frontmatter()
	if r.isAWording(entry.Description) {
		line = replaceDescription(line, entry, fresh.Description)
	}
	if r.isAWording(entry.Name) {
		oldLabel := "[" + markdown.Escape(entry.Name) + "]"
		newLabel := "[" + markdown.Escape(r.caveat()+fresh.Name) + "]"
		line = strings.Replace(line, oldLabel, newLabel, 1)
	}
	return line
}

func (r revision) isAWording(text string) bool {
	if text == "" {
		return false
	}
	normal, meaning := sentence.Normalize(text), sentence.MeaningOf(text)
	return slices.ContainsFunc(r.wordings, func(wording string) bool {
		summary := sentence.OneLine(wording)
		return normal == sentence.Normalize(summary) || meaning.Equals(sentence.MeaningOf(sentence.Claim(summary)))
	})
}

// replaceDescription puts a new description in an entry's line. The entry has the old one only as plain text,
// so its start is found by trying what follows each space.
func replaceDescription(line string, entry parse.Reference, description string) string {
	beforeTarget := line
	if entry.Form == parse.Arrow {
		beforeTarget = line[:max(0, strings.LastIndex(line, "→"), strings.LastIndex(line, "->"))]
	}
	end := len(strings.TrimRight(beforeTarget, " |"))
	if end >= sentence.MaxBytes {
		return line
	}
	for start := 1; start < end; start++ {
		if line[start-1] == ' ' && markdown.Plain(line[start:end]) == entry.Description {
			escaped := strings.ReplaceAll(markdown.Escape(description), "|", `\|`) // the line may be a table's row
			return line[:start] + escaped + line[end:]
		}
	}
	return line
}

// mentionsDroppedWords reports whether an entry has a word that an earlier wording had, and the present one lacks.
func (r revision) mentionsDroppedWords(entry parse.Reference) bool {
	present := sentence.Stems(r.summary)
	earlier := sentence.Stems(strings.Join(r.wordings, ". "))
	return slices.ContainsFunc(sentence.Stems(entry.Name+" "+entry.Description), func(stem string) bool {
		return slices.Contains(earlier, stem) && !slices.Contains(present, stem)
	})
}
