package validate

import "fmt"

var duplicateID = Rule{
	Code:     "DUPLICATE_ID",
	Severity: Warning,
	Summary:  "Two topics declare the same `id` in their frontmatter.",
	Doc: "Each entry in index.json needs its own id. `index` still writes a valid file, in which the later " +
		"topic gets a different id from the one that it declares.",
	run: reportDuplicateIDs,
}

func reportDuplicateIDs(p *pass) {
	firstWithID := map[string]string{}
	for _, topic := range p.store.Topics {
		id := topic.Frontmatter.ID
		if id == "" {
			continue
		}
		first, isTaken := firstWithID[id]
		if !isTaken {
			firstWithID[id] = topic.Path
			continue
		}
		p.report(problem{
			file:    topic.File,
			span:    topic.Frontmatter.IDSpan,
			subject: id,
			message: fmt.Sprintf("%s has the id %.80q too", p.nameOf(first), id),
			hint:    "give one of them another id",
		})
	}
}
