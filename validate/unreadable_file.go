package validate

import "path"

var unreadableFile = Rule{
	Code:     "UNREADABLE_FILE",
	Severity: Error,
	Summary:  "A file or folder of the store cannot be read.",
	Doc: "The file may be binary, larger than 16 MiB, not a regular file, closed to this user, or a symbolic " +
		"link out of the project. It is not checked and gets no entry in index.json. An archive or a log is " +
		"reported too if it could not be searched for secrets. The rest of the store is read as usual.",
	run: reportUnreadableFiles,
}

func reportUnreadableFiles(p *pass) {
	closedFolders := map[string]bool{}
	for _, file := range p.store.Unreadable {
		// The list is sorted by path, so a folder comes before the files in it. It is the one cause of them all.
		if isBelowAny(file.Path, closedFolders) {
			continue
		}
		found := problem{
			path:    file.Path,
			message: p.nameOf(file.Path) + " " + file.Reason,
			hint:    "make it a text file that can be read, or move it out of the store",
		}
		if file.IsFolder {
			closedFolders[file.Path] = true
			found.message = "the folder " + path.Base(file.Path) + "/ " + file.Reason
			found.hint = "make it readable: the notes in it were not checked, and are missing from the index"
		}
		p.report(found)
	}
}

func isBelowAny(file string, folders map[string]bool) bool {
	for folder := path.Dir(file); folder != path.Dir(folder); folder = path.Dir(folder) {
		if folders[folder] {
			return true
		}
	}
	return false
}
