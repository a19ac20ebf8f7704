package render

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/suggest"
	"github.com/claude-memories/claude-memories/validate"
)

// reviewdog's diagnostic format. Its columns count bytes of UTF-8.
type (
	diagnostic struct {
		Message     string         `json:"message"`
		Location    rdLocation     `json:"location"`
		Severity    string         `json:"severity"`
		Source      rdSource       `json:"source"`
		Code        rdCode         `json:"code"`
		Suggestions []rdSuggestion `json:"suggestions,omitempty"`
	}
	rdLocation struct {
		Path  string  `json:"path"`
		Range rdRange `json:"range"`
	}
	rdRange struct {
		Start rdPosition `json:"start"`
		End   rdPosition `json:"end"`
	}
	rdPosition struct {
		Line   int `json:"line"`
		Column int `json:"column"`
	}
	rdSource struct {
		Name string `json:"name"`
	}
	rdCode struct {
		Value string `json:"value"`
	}
	rdSuggestion struct {
		Range rdRange `json:"range"`
		Text  string  `json:"text"`
	}
)

var rdSeverities = map[validate.Severity]string{validate.Error: "ERROR", validate.Warning: "WARNING", validate.Note: "INFO"}

func rangeOf(start, end parse.Position) rdRange {
	return rdRange{rdPosition{start.Line, start.ByteColumn}, rdPosition{end.Line, end.ByteColumn}}
}

// suggestionsFor keeps the edits of one file, since a diagnostic can change no other.
func suggestionsFor(store *parse.Store, path string, edits []parse.Edit) []rdSuggestion {
	var suggestions []rdSuggestion
	for _, edit := range edits {
		if edit.Path == path {
			suggestions = append(suggestions, rdSuggestion{rangeOf(store.Locate(edit)), edit.Text})
		}
	}
	return suggestions
}

// RDJSONL returns the findings for reviewdog, with their fixes as suggestions.
func (r Report) RDJSONL() string {
	var diagnostics []diagnostic
	for source, f := range r.listed() {
		d := diagnostic{
			// Review tools show the message as Markdown.
			Message:     markdown.Escape(f.Message) + "\nhint: " + markdown.Escape(f.Hint),
			Location:    rdLocation{source.path(f.Path), rangeOf(f.Start, f.End)},
			Severity:    rdSeverities[f.Severity],
			Source:      rdSource{toolName},
			Code:        rdCode{string(f.Code)},
			Suggestions: suggestionsFor(source.Store, f.Path, f.Fix),
		}
		if len(f.Fix) > 0 && d.Suggestions == nil {
			d.Message += "\n\nFor " + markdown.Escape(source.path(f.Fix[0].Path)) + ":\n" + fenced(strings.Trim(f.Fix[0].Text, "\r\n")+"\n")
		}
		diagnostics = append(diagnostics, d)
	}
	return JSONLines(diagnostics)
}

// SuggestionsRDJSONL returns suggestions for reviewdog. A create is a comment
// on MEMORY.md that shows the file, and an update is a suggestion on the topic.
func SuggestionsRDJSONL(source Source, suggestions []suggest.Suggestion) string {
	var diagnostics []diagnostic
	for _, s := range suggestions {
		d := diagnostic{Severity: rdSeverities[validate.Note], Source: rdSource{toolName}, Code: rdCode{string(s.Action)}}
		name, reason := markdown.Escape(source.path(s.Path)), markdown.Escape(s.Reason)
		if s.Action == suggest.Update {
			d.Message = "Update " + name + ": " + reason
			d.Suggestions = suggestionsFor(source.Store, s.Edits[0].Path, s.Edits)
			d.Location = rdLocation{source.path(s.Edits[0].Path), rdRange{d.Suggestions[0].Range.Start, d.Suggestions[len(d.Suggestions)-1].Range.End}}
		} else {
			memory := source.Store.Memory
			last := memory.Line(len(strings.TrimRight(memory.Text, " \t\n")))
			d.Message = "Create " + name + " (" + reason + "):\n\n" + fenced(MemoryFile(s)) + "\nand add to MEMORY.md:\n\n" + fenced(s.IndexLine+"\n")
			d.Location = rdLocation{source.path(memory.Path), rangeOf(memory.Position(last.Start), memory.Position(last.End))}
		}
		diagnostics = append(diagnostics, d)
	}
	return JSONLines(diagnostics)
}

// fenced puts text in a code fence that nothing in it can close.
func fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "markdown\n" + text + fence + "\n"
}
