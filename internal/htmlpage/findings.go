package htmlpage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/claude-memories/claude-memories/validate"
)

// A level says how much attention something needs. It is also a CSS class.
type level string

const (
	levelFine    level = "fine"
	levelWarning level = "warning"
	levelError   level = "error"
)

// A findingView is an error or a warning. The page leaves out findings that are only advice, as validate does.
type findingView struct {
	validate.Finding
	Level level
	// Place names the file and the line. Its ID is empty if the page does not show that file.
	Place link
	// Command is the shell command that mends the finding, or "" if a person must do it.
	Command string
}

// A findingGroup holds the findings of one rule, since an old store can have hundreds of the same kind.
type findingGroup struct {
	Code  validate.Code
	Level level
	// Command is the first command that any of the findings has.
	Command  string
	Findings []findingView
}

// IsShort reports whether the group is short enough to be open from the start.
func (g findingGroup) IsShort() bool {
	const maxOpenFindings = 4
	return len(g.Findings) <= maxOpenFindings
}

// addFindings sorts the store's findings into groups, with errors first, and by file.
func (s *storeView) addFindings() {
	s.findingsIn = map[string][]findingView{}
	for _, finding := range s.Findings {
		if finding.Severity == validate.Note {
			continue
		}
		view := s.newFindingView(finding)
		s.findingsIn[finding.Path] = append(s.findingsIn[finding.Path], view)

		at := slices.IndexFunc(s.Groups, func(group findingGroup) bool {
			return group.Code == view.Code && group.Level == view.Level
		})
		if at < 0 {
			at = len(s.Groups)
			s.Groups = append(s.Groups, findingGroup{Code: view.Code, Level: view.Level})
		}
		group := &s.Groups[at]
		group.Findings = append(group.Findings, view)
		group.Command = cmp.Or(group.Command, view.Command)
	}
	// "error" sorts before "warning".
	slices.SortStableFunc(s.Groups, func(a, b findingGroup) int { return cmp.Compare(a.Level, b.Level) })
}

func (s *storeView) newFindingView(finding validate.Finding) findingView {
	view := findingView{
		Finding: finding,
		Level:   level(finding.Severity),
		Place:   link{Text: fmt.Sprintf("%s:%d", s.nameOf(finding.Path), finding.Start.Line)},
	}
	fileID, isShown := s.idOf[finding.Path]
	isAbsentIndex := fileID == s.ID && s.Source.Parsed.NoIndex
	if isShown && !isAbsentIndex {
		view.Place.ID = lineID(fileID, finding.Start.Line)
	}
	switch {
	case len(finding.Fix) > 0:
		view.Command = s.Source.Commands.Fix
	case finding.Code == "MEMORY_TRUNCATED", finding.Code == "MEMORY_NEAR_LIMIT":
		view.Command = s.Source.Commands.Compact
	}
	return view
}

func worstLevel(findings []findingView) level {
	worst := levelFine
	for _, finding := range findings {
		if finding.Level == levelError {
			return levelError
		}
		worst = levelWarning
	}
	return worst
}
