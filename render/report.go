package render

import (
	"iter"
	"strconv"
	"strings"

	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/validate"
)

// Report is the findings of one or more stores.
type Report struct {
	Stores []Checked
	// Notes lists the notes. Otherwise they are only counted.
	Notes bool
}

// Checked is one store with its findings.
type Checked struct {
	Source
	Findings []validate.Finding
}

// Count returns the number of findings of a severity, listed or not.
func (r Report) Count(severity validate.Severity) int {
	count := 0
	for _, checked := range r.Stores {
		for _, finding := range checked.Findings {
			if finding.Severity == severity {
				count++
			}
		}
	}
	return count
}

func (r Report) listed() iter.Seq2[Source, validate.Finding] {
	return func(yield func(Source, validate.Finding) bool) {
		for _, checked := range r.Stores {
			for _, finding := range checked.Findings {
				if (r.Notes || finding.Severity != validate.Note) && !yield(checked.Source, finding) {
					return
				}
			}
		}
	}
}

// JSON returns the report in the form that also serves as a baseline.
func (r Report) JSON() string {
	type finding struct {
		Code        validate.Code     `json:"code"`
		Severity    validate.Severity `json:"severity"`
		Path        string            `json:"path"`
		Line        int               `json:"line"`
		Column      int               `json:"column"`
		EndLine     int               `json:"endLine"`
		EndColumn   int               `json:"endColumn"`
		Message     string            `json:"message"`
		Hint        string            `json:"hint"`
		Fixable     bool              `json:"fixable"`
		Fingerprint string            `json:"fingerprint"`
	}
	findings := []finding{}
	for source, f := range r.listed() {
		findings = append(findings, finding{
			f.Code, f.Severity, source.path(f.Path), f.Start.Line, f.Start.Column, f.End.Line, f.End.Column,
			f.Message, f.Hint, len(f.Fix) > 0, f.Fingerprint,
		})
	}
	return JSON(struct {
		Findings []finding `json:"findings"`
		Errors   int       `json:"errors"`
		Warnings int       `json:"warnings"`
		Notes    int       `json:"notes"`
	}{findings, r.Count(validate.Error), r.Count(validate.Warning), r.Count(validate.Note)})
}

// GitHub returns the findings as workflow commands, which GitHub Actions shows as annotations.
func (r Report) GitHub() string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var commands strings.Builder
	for source, f := range r.listed() {
		level := string(f.Severity)
		if f.Severity == validate.Note {
			level = "notice"
		}
		command := "::" + level + " file=" + property.Replace(source.path(f.Path)) +
			",line=" + strconv.Itoa(f.Start.Line) + ",col=" + strconv.Itoa(f.Start.Column) + ",title=" + string(f.Code) +
			"::" + data.Replace(withHint(f))
		commands.WriteString(terminal.Line(command) + "\n")
	}
	return commands.String()
}

func withHint(finding validate.Finding) string {
	return finding.Message + "\nhint: " + finding.Hint
}
