package validate

var noRefs = Rule{
	Code:     "NO_REFS",
	Severity: Note,
	Summary:  "MEMORY.md does not refer to any topic.",
	Doc: "That is fine for a small store, but all of its memory is then loaded for every task, and index.json " +
		"is empty. It is not reported for an agent that finds its notes without entries.",
	run: reportNoRefs,
}

func reportNoRefs(p *pass) {
	memory := p.store.Memory
	// Some agents find their notes by searching, so their MEMORY.md is not a list of entries.
	needsEntries := !p.store.NoIndex && !p.store.Layout.DailyNotes && !p.store.Layout.Generated
	if !needsEntries || len(memory.References) > 0 {
		return
	}
	p.report(problem{
		file:    memory,
		span:    memory.Line(0),
		message: indexName(p.store) + " refers to no topic",
		hint:    "add entries such as: - [Deploy notes](deploy.md) — staging first",
	})
}
