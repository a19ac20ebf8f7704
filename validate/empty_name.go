package validate

import (
	"fmt"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

var emptyName = Rule{
	Code:     "EMPTY_NAME",
	Severity: Warning,
	Summary:  "A link or an entry has no name.",
	Doc:      "The agent decides from the name whether to open the file. The fix fills in the topic's own name.",
	run:      reportEmptyNames,
}

func reportEmptyNames(p *pass) {
	for file, reference := range p.references() {
		// In a topic, an arrow with nothing before it is a common way to write "see also".
		isArrowEntry := reference.Form == parse.Arrow && file == p.store.Memory
		needsName := reference.Form == parse.Link || isArrowEntry
		if !needsName || strings.TrimSpace(file.At(reference.Label)) != "" {
			continue
		}
		topic := p.store.Topic(reference.Path)
		if topic == nil {
			continue
		}
		label := markdown.Escape(topic.Name)
		if isArrowEntry {
			label += " "
		}
		p.report(problem{
			file:    file,
			span:    reference.Span,
			subject: reference.Path,
			message: "the reference to " + p.nameOf(topic.Path) + " has no name",
			hint:    fmt.Sprintf("name it, for example %q", topic.Name),
			fix:     &replacement{span: reference.Label, text: label},
		})
	}
}
