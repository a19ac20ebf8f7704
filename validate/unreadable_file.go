package validate

var unreadableFile = Rule{
	Code:     "UNREADABLE_FILE",
	Severity: Error,
	Summary:  "A topic is binary, too large, not a regular file, or a link out of the project.",
	Doc:      "It gets no entry in the index. The rest of the store is read as usual.",
	run:      reportUnreadableFiles,
}

func reportUnreadableFiles(p *pass) {
	for _, file := range p.store.Unreadable {
		p.report(problem{
			path:    file.Path,
			message: p.nameOf(file.Path) + " " + file.Reason,
			hint:    "move it out of the store, or keep its notes in a text file that can be read",
		})
	}
}
