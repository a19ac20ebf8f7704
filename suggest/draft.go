package suggest

import (
	"strconv"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/naming"
	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/internal/statement"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

const longestDescription = 200

// A draft is an item in the words that its memory file would have. Each text is plain, and on one line.
type draft struct {
	item parse.Item
	// summary is the item's whole wording.
	summary string
	// claim is what the file states: the summary, less a "because" clause that has become the rationale.
	claim     string
	rationale string
	// hasSecretReason is true if the rationale comes from a delta that had a secret in it.
	hasSecretReason bool
	// isNote is true if the item stands for a [Note], and so has no turns or confidence to record.
	isNote bool
	// triggers are those of a note.
	triggers When
}

// newDraft words an item with a summary, which may be one of its earlier wordings.
func newDraft(item parse.Item, summary string) draft {
	d := draft{item: item, summary: sentence.OneLine(summary)}
	if d.summary == "" {
		d.summary = strconv.Quote(summary) // it was all control characters
	}
	d.claim = d.summary
	claim, reason := sentence.CutReason(d.summary)
	if reason == "" {
		return d
	}
	d.rationale = naming.Capitalise(reason)
	// The file must have the whole sentence somewhere. If the description has no room, the claim keeps it.
	if textfile.Units(d.summary) <= longestDescription {
		d.claim = claim
	}
	return d
}

// giveRationale sets a rationale that was given apart from the summary. Any "because" clause then stays in the claim.
func (d *draft) giveRationale(rationale string) {
	d.claim = d.summary
	d.rationale = rationale
}

// shortened cuts text to the length of a description.
func shortened(text string) string {
	return textfile.Shorten(text, longestDescription)
}

func (d draft) memoryType() string {
	return memoryTypeOf(d.item.Kind)
}

// memoryTypeOf returns the type of the file for an item or a note of a kind. It is empty if there is none.
func memoryTypeOf(kind parse.ItemKind) string {
	switch kind {
	case KindRule, "preference":
		return "feedback"
	case parse.Decision, parse.Goal, parse.Constraint, parse.Task:
		return "project"
	case parse.Fact:
		return "reference"
	case "user", "feedback", "project", "reference":
		return string(kind)
	default:
		return ""
	}
}

func (d draft) caveat() string {
	return statement.Caveat(d.item.Status)
}

func (d draft) frontmatter() Frontmatter {
	return Frontmatter{
		Name:        naming.Title(d.claim),
		Description: d.caveat() + shortened(d.summary),
		Type:        d.memoryType(),
	}
}

// text returns the frontmatter as it opens a file, with the blank line after it.
func (f Frontmatter) text() string {
	return memfile.Frontmatter(f.Name, f.Description, f.Type)
}

// header returns all the text before the content: the frontmatter with any triggers, and a blank line.
func (d draft) header() string {
	const closing = "---\n\n"
	return strings.TrimSuffix(d.frontmatter().text(), closing) + d.triggers.frontmatterLines() + closing
}

// entry returns what MEMORY.md says about the draft's file at path.
func (d draft) entry(path string) memfile.Entry {
	frontmatter := d.frontmatter()
	return memfile.Entry{
		Name:        frontmatter.Name,
		Description: frontmatter.Description,
		Path:        path,
		Type:        frontmatter.Type,
	}
}

// newEntry is the entry for a new file. Every line of MEMORY.md is loaded in every conversation, so a note's entry
// does not repeat its name in its description. That of a snapshot's item does, for a later update to recognise.
func (d draft) newEntry(style memfile.Style, path string) memfile.Entry {
	whole := d.entry(path)
	if !d.isNote {
		return whole
	}
	for _, separator := range []string{". ", "; "} {
		rest, repeatsName := strings.CutPrefix(whole.Description, whole.Name+separator)
		shorter := whole
		shorter.Description = rest
		// Some styles, such as a wikilink, do not show the name.
		if repeatsName && strings.Contains(style.Line(shorter), markdown.Escape(whole.Name)) {
			return shorter
		}
	}
	return whole
}

// fileWords returns the words for the file's name, which follow its type.
func (d draft) fileWords() []string {
	words := naming.FileWords(d.claim)
	if len(words) > 1 && words[0] == d.memoryType() {
		return words[1:] // or "The user works nights" would give user_user-works-nights.md
	}
	return words
}

// isProse reports whether the file states its claim as a paragraph, and not after a label such as "Decision: ".
func (d draft) isProse() bool {
	return statement.Label(d.item.Kind) == ""
}

// content returns the file's text after its frontmatter.
func (d draft) content() string {
	if d.isProse() {
		return d.proseContent()
	}
	return d.labelledContent()
}

// proseContent has the shape in which Claude Code writes its own feedback notes.
func (d draft) proseContent() string {
	content := asParagraph(d.claim) + "\n"
	if d.rationale != "" {
		content += "\n**Why:** " + markdown.Escape(d.rationale) + "\n"
	}
	return content
}

// asParagraph escapes text so that, alone on a line, it is not taken for a heading, a list or any other block.
func asParagraph(text string) string {
	escaped := markdown.Escape(text)
	if markdown.ListMarker(escaped+" ") > 0 {
		// In "1. " it is the full stop that takes the backslash.
		mark := len(escaped) - len(strings.TrimLeft(escaped, "0123456789"))
		return escaped[:mark] + `\` + escaped[mark:]
	}
	if strings.IndexAny(escaped, "#>|") == 0 {
		return `\` + escaped
	}
	return escaped
}

func (d draft) labelledContent() string {
	var content strings.Builder
	writeLine := func(label, value string) {
		if value != "" {
			content.WriteString(label + markdown.Escape(value) + "\n")
		}
	}
	writeLine(statement.Label(d.item.Kind), d.claim)
	writeLine(statement.RationaleLabel, d.rationale)
	if d.item.Status != parse.Active {
		writeLine(statement.StatusLabel, string(d.item.Status))
	}
	if !d.isNote {
		writeLine(statement.SourceLabel, describeTurns(d.item.Turns()))
		writeLine(statement.ConfidenceLabel, string(d.item.Confidence))
	}
	return content.String()
}

func describeTurns(turns []string) string {
	listed := sentence.OneLine(strings.Join(turns, ", "))
	switch len(turns) {
	case 0:
		return ""
	case 1:
		return "turn " + listed
	default:
		return "turns " + listed
	}
}
