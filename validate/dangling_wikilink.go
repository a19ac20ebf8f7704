package validate

import (
	"fmt"

	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/parse"
)

var danglingWikilink = Rule{
	Code:     "DANGLING_WIKILINK",
	Severity: Note,
	Summary:  "A wikilink resolves to nothing.",
	Doc:      "Often it marks a note that is still to be written. The hint suggests a near name.",
	run:      reportDanglingWikilinks,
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
