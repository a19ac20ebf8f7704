package render

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/suggest"
)

// Suggestions shows what each suggestion would write. Its last line offers applyCommand, unless that is empty.
func (t Terminal) Suggestions(suggestions []suggest.Suggestion, applyCommand string) string {
	p := t.page()
	for _, suggestion := range suggestions {
		style := terminal.Green
		if suggestion.Action == suggest.Update {
			style = terminal.Yellow
		}
		p.gap()
		p.line(p.paint(style, string(suggestion.Action)), plain(" "), p.paint(terminal.Bold, suggestion.FileName))
		for line := range strings.Lines(newText(suggestion)) {
			p.line(plain("  " + strings.TrimSpace(line)))
		}
		p.line(p.paint(terminal.Dim, "  why: "+suggestion.Reason))
	}

	p.gap()
	count := english.Count(len(suggestions), "suggestion")
	switch {
	case len(suggestions) == 0:
		p.line(plain("No suggestions."))
	case applyCommand == "":
		p.line(plain(count + "."))
	default:
		p.line(plain(count + ". To apply: " + applyCommand))
	}
	return p.String()
}

// newText returns the part of a suggestion that a person must read. Of a new file that is the body, and the
// frontmatter too if it has triggers. Of an update it is only the sentence that is rewritten.
func newText(suggestion suggest.Suggestion) string {
	text := suggestion.Content
	if suggestion.Action != suggest.Update {
		if suggestion.FrontmatterText != nil {
			return MemoryFile(suggestion)
		}
		return text
	}
	// The edits of the topic come first and in order, so the last of them is the one in its body.
	for _, edit := range suggestion.Edits {
		if edit.Path == suggestion.Edits[0].Path {
			text = edit.Text
		}
	}
	return text
}

// Verdicts shows what became of each item. describe words a rule that held one back.
func (t Terminal) Verdicts(verdicts []suggest.Verdict, describe func(suggest.Hold) string) string {
	const (
		longestSummary = 100
		outcomeWidth   = len("create  ")
	)
	p := t.page()
	idWidth := widest(verdicts, func(verdict suggest.Verdict) string { return verdict.ID })
	indent := strings.Repeat(" ", idWidth+len("  ")+outcomeWidth)
	for _, verdict := range verdicts {
		outcome := p.paint(terminal.Green, terminal.Pad(string(verdict.Action), outcomeWidth))
		if len(verdict.Holds) > 0 {
			outcome = p.paint(terminal.Dim, terminal.Pad("held", outcomeWidth))
		}
		summary := textfile.Shorten(textfile.OneLine(verdict.Summary), longestSummary)
		p.line(plain(terminal.Pad(verdict.ID, idWidth)+"  "), outcome, plain(string(verdict.Kind)+": "+summary))

		var reasons []string
		for _, hold := range verdict.Holds {
			reasons = append(reasons, describe(hold))
		}
		if verdict.Detail != "" {
			reasons = append(reasons, verdict.Detail)
		}
		p.line(p.paint(terminal.Dim, indent+strings.Join(reasons, "; ")))
	}
	return p.String()
}
