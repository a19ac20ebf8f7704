package validate

import "path"

var unreadableFile = Rule{
	Code:     "UNREADABLE_FILE",
	Severity: Error,
	Summary:  "A topic or a folder of the store cannot be read.",
	Doc: "The file may be binary, larger than 16 MiB, not a regular file, closed to this user, or a symbolic " +
		"link out of the project. It is not checked and gets no entry in index.json. The rest of the store is read " +
		"as usual.",
	run: reportUnreadableFiles,
}

func reportUnreadableFiles(p *pass) {
	for _, file := range p.store.Unreadable {
		found := problem{
			path:    file.Path,
			message: p.nameOf(file.Path) + " " + file.Reason,
			hint:    "move it out of the store, or keep its notes in a text file that can be read",
		}
		if file.IsFolder {
			found.message = "the folder " + path.Base(file.Path) + "/ " + file.Reason
			found.hint = "make it readable: the notes in it were not checked, and are missing from the index"
		}
		p.report(found)
	}
}
