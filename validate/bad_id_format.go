package validate

import (
	"fmt"

	"github.com/claude-memories/claude-memories/index"
)

var badIDFormat = Rule{
	Code:     "BAD_ID_FORMAT",
	Severity: Warning,
	Summary:  "A declared `id` is not in kebab case, or is longer than 60 characters.",
	Doc: "The format of index.json does not allow such an id. `index` still writes a valid file, with a " +
		"corrected id.",
	run: reportBadIDs,
}

func reportBadIDs(p *pass) {
	for _, topic := range p.store.Topics {
		id := topic.Frontmatter.ID
		if id == "" || index.IsID(id) {
			continue
		}
		p.report(problem{
			file:    topic.File,
			span:    topic.Frontmatter.IDSpan,
			subject: id,
			message: fmt.Sprintf("the id %.80q is not valid", id),
			hint:    "use at most 60 lower-case letters, digits and single hyphens, as in deploy-notes",
		})
	}
}
