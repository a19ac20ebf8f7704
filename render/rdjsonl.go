package render

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/suggest"
	"github.com/claude-memories/claude-memories/validate"
)

// The parts of reviewdog's diagnostic format that we write. Its columns count bytes of UTF-8.
type (
	rdDiagnostic struct {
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

// RDJSONL returns the findings for reviewdog, with their fixes as suggestions.
func (r Report) RDJSONL() string {
	var diagnostics []rdDiagnostic
	for source, finding := range r.listed() {
		diagnostics = append(diagnostics, findingDiagnostic(source, finding))
	}
	return JSONLines(diagnostics)
}

func findingDiagnostic(source Source, finding validate.Finding) rdDiagnostic {
	diagnostic := rdDiagnostic{
		// Review tools show the message as Markdown.
		Message:     markdown.Escape(finding.Message) + "\nhint: " + markdown.Escape(finding.Hint),
		Location:    rdLocation{Path: source.path(finding.Path), Range: newRDRange(finding.Start, finding.End)},
		Severity:    rdSeverity(finding.Severity),
		Source:      rdSource{Name: toolName},
		Code:        rdCode{Value: string(finding.Code)},
		Suggestions: rdSuggestions(source.Store, finding.Path, finding.Fix),
	}
	// A suggestion can change only the file that the comment is on, so a fix elsewhere is quoted.
	if len(finding.Fix) > 0 && len(diagnostic.Suggestions) == 0 {
		edit := finding.Fix[0]
		diagnostic.Message += "\n\nFor " + markdown.Escape(source.path(edit.Path)) + ":\n"
		diagnostic.Message += fenced(strings.Trim(edit.Text, "\r\n") + "\n")
	}
	return diagnostic
}

// SuggestionsRDJSONL returns suggestions for reviewdog. A new topic is a comment
// on MEMORY.md that shows the file, and an update is a suggested change to the topic.
func SuggestionsRDJSONL(source Source, suggestions []suggest.Suggestion) string {
	var diagnostics []rdDiagnostic
	for _, suggestion := range suggestions {
		var diagnostic rdDiagnostic
		if suggestion.Action == suggest.Update {
			diagnostic = updateDiagnostic(source, suggestion)
		} else {
			diagnostic = createDiagnostic(source, suggestion)
		}
		diagnostic.Severity = rdSeverity(validate.Note)
		diagnostic.Source = rdSource{Name: toolName}
		diagnostic.Code = rdCode{Value: string(suggestion.Action)}
		diagnostics = append(diagnostics, diagnostic)
	}
	return JSONLines(diagnostics)
}

func updateDiagnostic(source Source, update suggest.Suggestion) rdDiagnostic {
	topic := update.Edits[0].Path
	changes := rdSuggestions(source.Store, topic, update.Edits)
	whole := rdRange{Start: changes[0].Range.Start, End: changes[len(changes)-1].Range.End}
	return rdDiagnostic{
		Message:     "Update " + markdown.Escape(source.path(update.Path)) + ": " + markdown.Escape(update.Reason),
		Location:    rdLocation{Path: source.path(topic), Range: whole},
		Suggestions: changes,
	}
}

func createDiagnostic(source Source, create suggest.Suggestion) rdDiagnostic {
	memory := source.Store.Memory
	lastLine := memory.Line(len(strings.TrimRight(memory.Text, " \t\n")))
	message := "Create " + markdown.Escape(source.path(create.Path)) + " (" + markdown.Escape(create.Reason) + "):\n\n"
	message += fenced(MemoryFile(create))
	message += "\nand add to MEMORY.md:\n\n" + fenced(create.IndexLine+"\n")
	return rdDiagnostic{
		Message: message,
		Location: rdLocation{
			Path:  source.path(memory.Path),
			Range: newRDRange(memory.Position(lastLine.Start), memory.Position(lastLine.End)),
		},
	}
}

// rdSuggestions returns those of the edits that change the file at path.
func rdSuggestions(store *parse.Store, path string, edits []parse.Edit) []rdSuggestion {
	var suggestions []rdSuggestion
	for _, edit := range edits {
		if edit.Path == path {
			suggestions = append(suggestions, rdSuggestion{Range: newRDRange(store.Locate(edit)), Text: edit.Text})
		}
	}
	return suggestions
}

func newRDRange(start, end parse.Position) rdRange {
	return rdRange{
		Start: rdPosition{Line: start.Line, Column: start.ByteColumn},
		End:   rdPosition{Line: end.Line, Column: end.ByteColumn},
	}
}

func rdSeverity(severity validate.Severity) string {
	switch severity {
	case validate.Error:
		return "ERROR"
	case validate.Warning:
		return "WARNING"
	default:
		return "INFO"
	}
}

// fenced puts text in a code fence that is too long for anything in the text to close.
func fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "markdown\n" + text + fence + "\n"
}
