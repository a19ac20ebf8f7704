package validate

var mergeConflict = Rule{
	Code:     "MERGE_CONFLICT",
	Severity: Error,
	Summary:  "A file has Git conflict markers outside a code block.",
	Doc:      "The agent reads both sides of the conflict as true.",
	run:      reportMergeConflicts,
}

func reportMergeConflicts(p *pass) {
	for _, file := range p.files {
		for _, conflict := range file.Syntax().Conflicts {
			p.report(problem{
				file:    file,
				span:    file.Line(conflict.Start),
				message: "a merge conflict is not resolved",
				hint:    "keep the right side, and remove the marker lines",
			})
		}
	}
}
