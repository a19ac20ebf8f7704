package render

import (
	"fmt"
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/validate"
)

// maxAnnotations is how many annotations of each level GitHub shows for one step. It drops the rest without a word.
const maxAnnotations = 10

// GitHub returns the findings as workflow commands, which GitHub Actions shows as annotations.
// Where a level has more than GitHub shows, its last annotation counts the rest, which are plain lines of the log.
func (r Report) GitHub() string {
	var output strings.Builder
	totals := map[validate.Severity]int{}
	for _, finding := range r.listed() {
		totals[finding.Severity]++
	}
	written := map[validate.Severity]int{}
	for source, finding := range r.listed() {
		written[finding.Severity]++
		position, total := written[finding.Severity], totals[finding.Severity]
		if position < maxAnnotations || total == maxAnnotations {
			output.WriteString(annotation(source, finding))
			continue
		}
		if position == maxAnnotations {
			output.WriteString(overflowAnnotation(finding.Severity, total-position+1))
		}
		output.WriteString(logLine(source, finding))
	}
	return output.String()
}

func overflowAnnotation(severity validate.Severity, count int) string {
	return fmt.Sprintf("::%s title=%s::%s more %ss are in this step's log, since GitHub shows only %d\n",
		annotationLevel(severity), toolName, english.Number(count), severity, maxAnnotations)
}

// logLine returns a finding as text that the runner cannot take for a command. It starts with a word of ours, since
// "::" counts only at the start of a line, and it breaks up "##[", which counts anywhere.
func logLine(source Source, finding validate.Finding) string {
	line := fmt.Sprintf("%s: %s:%d:%d: %s [%s] hint: %s", finding.Severity, source.path(finding.Path),
		finding.Start.Line, finding.Start.Column, finding.Message, finding.Code, finding.Hint)
	return strings.ReplaceAll(terminal.Line(line), "##[", "## [") + "\n"
}

func annotation(source Source, finding validate.Finding) string {
	command := fmt.Sprintf("::%s file=%s,line=%d,col=%d,title=%s::%s",
		annotationLevel(finding.Severity),
		escapeCommandProperty(source.path(finding.Path)),
		finding.Start.Line,
		finding.Start.Column,
		finding.Code,
		escapeCommandText(messageWithHint(finding)),
	)
	return terminal.Line(command) + "\n"
}

func annotationLevel(severity validate.Severity) string {
	if severity == validate.Note {
		return "notice"
	}
	return string(severity)
}

// escapeCommandText hides the line breaks that would end a workflow command.
func escapeCommandText(text string) string {
	return strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace(text)
}

// escapeCommandProperty also hides the punctuation that would end a property's value.
func escapeCommandProperty(value string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escapeCommandText(value))
}
