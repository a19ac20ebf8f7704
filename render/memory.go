package render

import (
	"fmt"
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/suggest"
)

// MemoryFile returns the complete file that a suggestion proposes.
func MemoryFile(s suggest.Suggestion) string {
	if s.FrontmatterText != nil {
		return *s.FrontmatterText + s.Content
	}
	return memfile.Frontmatter(s.Frontmatter.Name, s.Frontmatter.Description, s.Frontmatter.Type) + memfile.EndLine(s.Content)
}

// MemoryFiles returns exactly the file of one suggestion, or several files, each headed by its name.
func MemoryFiles(suggestions []suggest.Suggestion) string {
	if len(suggestions) == 1 {
		return MemoryFile(suggestions[0])
	}
	files := make([]string, len(suggestions))
	for i, s := range suggestions {
		files[i] = "==> " + terminal.Line(s.FileName) + " <==\n" + memfile.EndLine(MemoryFile(s))
	}
	return strings.Join(files, "\n")
}

// Suggestions shows what each suggestion would write, and ends with a line that offers applyCommand, if there is one.
func (t Terminal) Suggestions(suggestions []suggest.Suggestion, applyCommand string) string {
	p := t.page()
	for _, s := range suggestions {
		p.gap()
		style, shown := terminal.Green, s.Content
		if s.Action == suggest.Update {
			style = terminal.Yellow
			for _, edit := range s.Edits {
				if edit.Path == s.Edits[0].Path { // the last change to the topic is the one in its body
					shown = edit.Text
				}
			}
		}
		p.line(p.paint(style, string(s.Action)), plain(" "), p.paint(terminal.Bold, s.FileName))
		for line := range strings.Lines(shown) {
			p.line(plain("  " + strings.TrimSpace(line)))
		}
		p.line(p.paint(terminal.Dim, "  why: "+s.Reason))
	}
	p.gap()
	switch count := english.Count(len(suggestions), "suggestion"); {
	case len(suggestions) == 0:
		p.line(plain("No suggestions."))
	case applyCommand == "":
		p.line(plain(count + "."))
	default:
		p.line(plain(count + ". To apply: " + applyCommand))
	}
	return p.String()
}

// Verdicts shows what became of each item of a snapshot. describe words a rule that held one back.
func (t Terminal) Verdicts(verdicts []suggest.Verdict, describe func(suggest.Hold) string) string {
	const longestSummary = 100
	p := t.page()
	column := widest(verdicts, func(v suggest.Verdict) string { return v.ID })
	for _, v := range verdicts {
		outcome := p.paint(terminal.Green, fmt.Sprintf("%-8s", v.Action))
		var reasons []string
		for _, hold := range v.Holds {
			outcome, reasons = p.paint(terminal.Dim, "held    "), append(reasons, describe(hold))
		}
		if v.Detail != "" {
			reasons = append(reasons, v.Detail)
		}
		p.line(plain(terminal.Pad(v.ID, column)+"  "), outcome, plain(string(v.Kind)+": "+textfile.Shorten(textfile.OneLine(v.Summary), longestSummary)))
		p.line(p.paint(terminal.Dim, terminal.Pad("", column+len("  held    "))+strings.Join(reasons, "; ")))
	}
	return p.String()
}
