package render

import (
	"fmt"
	"strings"

	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/validate"
)

// GitHub returns the findings as workflow commands, which GitHub Actions shows as annotations.
func (r Report) GitHub() string {
	var commands strings.Builder
	for source, finding := range r.listed() {
		commands.WriteString(annotation(source, finding))
	}
	return commands.String()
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
