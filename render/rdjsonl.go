package render

import (
	"path"
	"slices"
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

// RDJSONL returns the findings for reviewdog, with their fixes as suggested changes.
func (r Report) RDJSONL() string {
	var diagnostics []rdDiagnostic
	for _, checked := range r.Stores {
		joiner := newChangeJoiner(checked.Store)
		for _, findings := range groupByLine(r.listedIn(checked)) {
			diagnostics = append(diagnostics, lineDiagnostics(checked.Source, joiner, findings)...)
		}
	}
	return JSONLines(diagnostics)
}

// groupByLine cuts findings, which are in order, into runs that start on the same line of the same file.
func groupByLine(findings []validate.Finding) [][]validate.Finding {
	var groups [][]validate.Finding
	for i, finding := range findings {
		startsLine := i == 0 || findings[i-1].Path != finding.Path || findings[i-1].Start.Line != finding.Start.Line
		if startsLine {
			groups = append(groups, nil)
		}
		last := len(groups) - 1
		groups[last] = append(groups[last], finding)
	}
	return groups
}

// lineDiagnostics returns a diagnostic for each finding on one line. Accepting a change to a line outdates the other
// comments on it, so the first finding that has a fix suggests all the fixes together.
func lineDiagnostics(source Source, joiner changeJoiner, findings []validate.Finding) []rdDiagnostic {
	var (
		diagnostics []rdDiagnostic
		fixes       []parse.Edit
	)
	firstFixable := -1
	for i, finding := range findings {
		diagnostics = append(diagnostics, findingDiagnostic(source, finding))
		if !isFixedInPlace(source, finding) {
			continue
		}
		if firstFixable < 0 {
			firstFixable = i
		}
		// A fix that overlaps the one before it is left for the next run.
		if len(fixes) == 0 || fixes[len(fixes)-1].End <= finding.Fix[0].Start {
			fixes = append(fixes, finding.Fix...)
		}
	}
	if firstFixable >= 0 {
		diagnostics[firstFixable].suggest(joiner, fixes)
	}
	return diagnostics
}

// isFixedInPlace reports whether a finding has a fix that changes its own file and no other.
func isFixedInPlace(source Source, finding validate.Finding) bool {
	isElsewhere := func(edit parse.Edit) bool { return source.path(edit.Path) != source.path(finding.Path) }
	return len(finding.Fix) > 0 && !slices.ContainsFunc(finding.Fix, isElsewhere)
}

func findingDiagnostic(source Source, finding validate.Finding) rdDiagnostic {
	diagnostic := rdDiagnostic{
		// Review tools show the message as Markdown.
		Message:  markdown.Escape(finding.Message) + "\nhint: " + markdown.Escape(finding.Hint),
		Location: rdLocation{Path: source.path(finding.Path), Range: newRDRange(finding.Start, finding.End)},
		Severity: rdSeverity(finding.Severity),
		Source:   rdSource{Name: toolName},
		Code:     rdCode{Value: string(finding.Code)},
	}
	// A suggestion can change only the file that the comment is on, so a fix elsewhere is quoted.
	if len(finding.Fix) > 0 && !isFixedInPlace(source, finding) {
		edit := finding.Fix[0]
		diagnostic.Message += "\n\nFor " + markdown.Escape(source.path(edit.Path)) + ":\n"
		diagnostic.Message += fenced(strings.Trim(edit.Text, "\r\n") + "\n")
	}
	return diagnostic
}

// suggest gives a diagnostic one suggested change for edits of its file, and reports whether that was possible.
// GitHub replaces the lines that a comment is on, so the comment is moved to the lines of the change.
func (d *rdDiagnostic) suggest(joiner changeJoiner, edits []parse.Edit) bool {
	change, isPossible := joiner.join(edits)
	if !isPossible {
		return false
	}
	changed := newRDRange(joiner.store.Locate(change))
	d.Suggestions = []rdSuggestion{{Range: changed, Text: change.Text}}
	if at := d.Location.Range; at.Start.Line != changed.Start.Line || at.End.Line != changed.End.Line {
		d.Location.Range = changed
	}
	return true
}

// SuggestionsRDJSONL returns suggestions for reviewdog. A new topic is a comment on MEMORY.md that shows the file.
// An update is a suggested change to the topic, and another to its entry if that changes too.
func SuggestionsRDJSONL(source Source, suggestions []suggest.Suggestion) string {
	var diagnostics []rdDiagnostic
	joiner := newChangeJoiner(source.Store)
	for _, suggestion := range suggestions {
		var comments []rdDiagnostic
		if suggestion.Action == suggest.Update {
			comments = updateDiagnostics(source, joiner, suggestion)
		} else {
			comments = []rdDiagnostic{newTopicDiagnostic(source, suggestion)}
		}
		for _, comment := range comments {
			comment.Severity = rdSeverity(validate.Note)
			comment.Source = rdSource{Name: toolName}
			comment.Code = rdCode{Value: string(suggestion.Action)}
			diagnostics = append(diagnostics, comment)
		}
	}
	return JSONLines(diagnostics)
}

// updateDiagnostics returns one diagnostic for each file that an update changes.
func updateDiagnostics(source Source, joiner changeJoiner, update suggest.Suggestion) []rdDiagnostic {
	var (
		diagnostics []rdDiagnostic
		files       []string
	)
	for _, edit := range update.Edits {
		if slices.Contains(files, edit.Path) {
			continue
		}
		what := markdown.Escape(source.path(update.Path))
		if len(files) > 0 {
			what = "the entry of " + what
		}
		files = append(files, edit.Path)
		diagnostic := rdDiagnostic{
			Message:  "Update " + what + ": " + markdown.Escape(update.Reason),
			Location: rdLocation{Path: source.path(edit.Path), Range: newRDRange(source.Store.Locate(edit))},
		}
		if diagnostic.suggest(joiner, editsOf(edit.Path, update.Edits)) {
			diagnostic.Location.Range = diagnostic.Suggestions[0].Range
		} else {
			diagnostic.Message += "\n\nThe change is not suggested here, because it would show a secret."
		}
		diagnostics = append(diagnostics, diagnostic)
	}
	return diagnostics
}

func newTopicDiagnostic(source Source, create suggest.Suggestion) rdDiagnostic {
	message := "Create " + markdown.Escape(source.path(create.Path)) + " (" + markdown.Escape(create.Reason) + "):\n\n"
	message += fenced(MemoryFile(create))
	memory := source.Store.Memory
	if create.IndexLine != "" {
		message += "\nand add to " + path.Base(memory.Path) + ":\n\n" + fenced(create.IndexLine+"\n")
	}
	commentedFile := memory.Path
	if source.Store.NoIndex {
		commentedFile = create.Path
	}
	lastLine := memory.Line(len(strings.TrimRight(memory.Text, " \t\n")))
	return rdDiagnostic{
		Message: message,
		Location: rdLocation{
			Path:  source.path(commentedFile),
			Range: newRDRange(memory.Position(lastLine.Start), memory.Position(lastLine.End)),
		},
	}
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
