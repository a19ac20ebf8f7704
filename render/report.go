package render

import (
	"cmp"
	"iter"
	"path"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/validate"
)

// Report is the findings of one or more stores. Each of its output formats is a
// method, except text for a person, which is [Terminal.Report].
type Report struct {
	Stores []Checked
	// Notes lists the findings of severity [validate.Note]. Otherwise they are only counted,
	// except those of REMOVED_NAME, which is always listed.
	Notes bool
}

// Checked is one store with its findings.
type Checked struct {
	Source
	Findings []validate.Finding
}

// storePath returns the path by which a store is known: its index file, or its folder if it has none.
func (c Checked) storePath() string {
	if c.Store.NoIndex {
		return c.path(path.Dir(c.Store.Memory.Path))
	}
	return c.path(c.Store.Memory.Path)
}

// agentName names the agent by whose layout the store was read.
func (c Checked) agentName() string {
	return cmp.Or(c.Store.Layout.AgentName, defaultAgentName())
}

func defaultAgentName() string {
	return agent.Get(agent.ClaudeCode).Layout.AgentName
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

func (r Report) countTopics() int {
	count := 0
	for _, checked := range r.Stores {
		count += len(checked.Store.Topics)
	}
	return count
}

func (r Report) countFixable() int {
	count := 0
	for _, finding := range r.listed() {
		if len(finding.Fix) > 0 {
			count++
		}
	}
	return count
}

// countListed returns how many findings of a severity the output shows.
func (r Report) countListed(severity validate.Severity) int {
	count := 0
	for _, finding := range r.listed() {
		if finding.Severity == severity {
			count++
		}
	}
	return count
}

// removedNameCode is a rule that runs only when the user asks for it, so its notes are wanted.
const removedNameCode validate.Code = "REMOVED_NAME"

// lists reports whether the output shows a finding.
func (r Report) lists(finding validate.Finding) bool {
	return r.Notes || finding.Severity != validate.Note || finding.Code == removedNameCode
}

// listedIn returns the findings of one store that the output shows.
func (r Report) listedIn(checked Checked) []validate.Finding {
	var findings []validate.Finding
	for _, finding := range checked.Findings {
		if r.lists(finding) {
			findings = append(findings, finding)
		}
	}
	return findings
}

// listed yields every finding that the output shows, with the store that it is in.
func (r Report) listed() iter.Seq2[Source, validate.Finding] {
	return func(yield func(Source, validate.Finding) bool) {
		for _, checked := range r.Stores {
			for _, finding := range r.listedIn(checked) {
				if !yield(checked.Source, finding) {
					return
				}
			}
		}
	}
}

// messageWithHint serves the formats that have one field for both.
func messageWithHint(finding validate.Finding) string {
	return finding.Message + "\nhint: " + finding.Hint
}

type reportJSON struct {
	Findings []findingJSON `json:"findings"`
	Errors   int           `json:"errors"`
	Warnings int           `json:"warnings"`
	Notes    int           `json:"notes"`
	Stores   []checkedJSON `json:"stores"`
}

type checkedJSON struct {
	Path  string `json:"path"`
	Agent string `json:"agent"`
}

type findingJSON struct {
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

// JSON returns the report in the form that [validate.ReadBaseline] reads back.
func (r Report) JSON() string {
	report := reportJSON{
		Findings: []findingJSON{},
		Errors:   r.Count(validate.Error),
		Warnings: r.Count(validate.Warning),
		Notes:    r.Count(validate.Note),
		Stores:   []checkedJSON{},
	}
	for _, checked := range r.Stores {
		if checked.Store != nil { // a caller that only makes a baseline need not give one
			report.Stores = append(report.Stores, checkedJSON{Path: checked.storePath(), Agent: checked.agentName()})
		}
	}
	for source, finding := range r.listed() {
		report.Findings = append(report.Findings, findingJSON{
			Code:        finding.Code,
			Severity:    finding.Severity,
			Path:        source.path(finding.Path),
			Line:        finding.Start.Line,
			Column:      finding.Start.Column,
			EndLine:     finding.End.Line,
			EndColumn:   finding.End.Column,
			Message:     finding.Message,
			Hint:        finding.Hint,
			Fixable:     len(finding.Fix) > 0,
			Fingerprint: finding.Fingerprint,
		})
	}
	return JSON(report)
}
