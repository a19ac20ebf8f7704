package validate

var noRefs = Rule{
	Code:     "NO_REFS",
	Severity: Note,
	Summary:  "MEMORY.md refers to no topic.",
	Doc:      "That is fine for a small store. Its index is empty, and everything in it is loaded for every task.",
	run:      reportNoRefs,
}

func reportNoRefs(p *pass) {
	memory := p.store.Memory
	if len(memory.References) > 0 {
		return
	}
	p.report(problem{
		file:    memory,
		span:    memory.Line(0),
		message: "MEMORY.md refers to no topic",
		hint:    "add entries such as: - [Deploy notes](deploy.md) — staging first",
	})
}
