package validate

import (
	"fmt"

	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/parse"
)

var danglingWikilink = Rule{
	Code:     "DANGLING_WIKILINK",
	Severity: Note,
	Summary:  "A wikilink such as `[[name]]` matches no topic.",
	Doc: "This is only a note, because such a link often marks a topic that is still to be written. If a " +
		"topic has a similar name, the hint suggests it.",
	run: reportDanglingWikilinks,
}

func reportDanglingWikilinks(p *pass) {
	for file, reference := range p.references() {
		if !isDanglingWikilink(reference) {
			continue
		}
		name := file.At(reference.Target)
		hint := "write that note, or remove the brackets"
		similar := similarTopics.of(p)[name]
		if similar != "" {
			hint = fmt.Sprintf("did you mean [[%s]]?", slashpath.Stem(similar))
		}
		p.report(problem{
			file:    file,
			span:    reference.Span,
			subject: name,
			message: fmt.Sprintf("[[%s]] names no topic", name),
			hint:    hint,
		})
	}
}

func isDanglingWikilink(reference *parse.Reference) bool {
	return reference.Form == parse.Wikilink && reference.Status == parse.Missing
}
