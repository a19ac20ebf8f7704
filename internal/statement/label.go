package statement

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

// The labels of the detail lines that may follow a labelled statement:
//
//	Decision: Use Redis
//	Rationale: Keys expire
//	Confidence: high
const (
	RationaleLabel  = "Rationale: "
	StatusLabel     = "Status: "
	SourceLabel     = "Source: "
	ConfidenceLabel = "Confidence: "
	// EarlierRationaleLabel marks the reason for a wording that has since been replaced.
	EarlierRationaleLabel = "Earlier rationale: "
)

var (
	detailLabels  = []string{RationaleLabel, EarlierRationaleLabel, StatusLabel, SourceLabel, ConfidenceLabel}
	labelledKinds = []parse.ItemKind{parse.Decision, parse.Goal, parse.Constraint, parse.Task, parse.Fact}
	// caveatStatuses are the statuses that a reader must be told of.
	caveatStatuses = []parse.ItemStatus{parse.Superseded, parse.Tentative}
)

// Label returns the label that opens a statement of a kind, such as "Decision: ".
// It is empty for the kinds of item that never become memory.
func Label(kind parse.ItemKind) string {
	switch kind {
	case parse.Decision:
		return "Decision: "
	case parse.Goal:
		return "Goal: "
	case parse.Constraint:
		return "Constraint: "
	case parse.Task:
		return "Task: "
	case parse.Fact:
		return "Fact: "
	default:
		return ""
	}
}

func cutLabel(line string) (kind parse.ItemKind, claim string, found bool) {
	for _, kind := range labelledKinds {
		claim, found := strings.CutPrefix(line, Label(kind))
		if found && claim != "" {
			return kind, claim, true
		}
	}
	return "", "", false
}

// Caveat returns the words that open a description or a sentence with this status, such as "Tentative: ".
// It is empty for a status that needs no warning.
func Caveat(status parse.ItemStatus) string {
	switch status {
	case parse.Superseded:
		return "Superseded: "
	case parse.Tentative:
		return "Tentative: "
	default:
		return ""
	}
}

// CutCaveat removes a caveat from the start of text. The status is active if there is none.
func CutCaveat(text string) (parse.ItemStatus, string) {
	for _, status := range caveatStatuses {
		rest, found := strings.CutPrefix(text, Caveat(status))
		if found {
			return status, rest
		}
	}
	return parse.Active, text
}

func isDetail(line string) bool {
	for _, label := range detailLabels {
		if strings.HasPrefix(line, label) {
			return true
		}
	}
	return false
}

// Details returns the detail lines that follow a labelled statement, and the offset at which the last one ends.
func (s *Statement) Details() (lines []string, end int) {
	text := s.File.Text
	end = s.Span.End
	for end < len(text) {
		next := text[end+1 : markdown.LineEnd(text, end+1)]
		if !isDetail(next) {
			break
		}
		lines = append(lines, next)
		end += len("\n") + len(next)
	}
	return lines, end
}

// readDetails sets the status and the rationale of a labelled statement.
func (s *Statement) readDetails() {
	s.Status = parse.Active
	lines, _ := s.Details()
	for _, line := range lines {
		for _, status := range caveatStatuses {
			if strings.HasPrefix(line, StatusLabel+string(status)) {
				s.Status = status
			}
		}
		rationale, found := strings.CutPrefix(line, RationaleLabel)
		if found {
			s.Rationale = markdown.Unescape(rationale)
		}
	}
}
