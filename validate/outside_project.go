package validate

import "github.com/claude-memories/claude-memories/parse"

var outsideProject = Rule{
	Code:     "OUTSIDE_PROJECT",
	Severity: Note,
	Summary:  "A link leads out of the project, so it was not followed.",
	Doc: "No file outside the project is opened, because validate may run in CI on a stranger's branch. The " +
		"linked file is neither checked nor indexed.",
	run: reportOutsideProject,
}

func reportOutsideProject(p *pass) {
	for file, reference := range p.references() {
		// In a topic, an arrow to some file elsewhere is usually prose.
		isMeantAsLink := file == p.store.Memory || reference.Form == parse.Link
		if reference.Status != parse.Outside || !isMeantAsLink {
			continue
		}
		target := file.At(reference.Target)
		p.report(problem{
			file:    file,
			span:    reference.Target,
			subject: target,
			message: target + " is outside the project, so it was not followed",
			hint:    "move the file into the store to have it checked and indexed",
		})
	}
}
