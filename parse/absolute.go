package parse

import (
	"path"
	"strings"

	"github.com/claude-memories/claude-memories/internal/filetree"
	"github.com/claude-memories/claude-memories/internal/slashpath"
)

// A target that starts with "/", "~/" or a drive can mean a file of the project in three ways:
//
//   - It is the file's real path on this machine.
//   - It starts at the project's root, as it does on GitHub.
//   - It is the file's path on its author's machine, which must mean the same in every checkout.

// placesForAbsolute returns the paths in the project at which an absolute target is looked for, in order.
func (r *reader) placesForAbsolute(target string) []string {
	if file, isInside := r.tree.Relative(r.expandHome(target)); isInside {
		return []string{file}
	}
	places := []string{fromProjectRoot(target)}
	if _, file, ok := r.cutAtStoreFolder(target); ok {
		places = append(places, file)
	}
	return places
}

// placeOfMissingAbsolute returns where an absolute target that was not found should be.
// It reports false unless there is reason to think that the target means a file of the project.
func (r *reader) placeOfMissingAbsolute(target string) (string, bool) {
	if file, isInside := r.tree.Relative(r.expandHome(target)); isInside {
		return file, !filetree.LeavesProject(file)
	}
	if alias, file, ok := r.cutAtStoreFolder(target); ok && r.folderAliases[alias] {
		return file, true
	}
	file := fromProjectRoot(target)
	if !strings.HasPrefix(target, "/") || filetree.LeavesProject(file) || r.isInCheckout(file) {
		return "", false
	}
	// "/docs/gone.md" is dead if the project has that folder, but "/etc/notes.md" is somebody's own file.
	return file, r.InFolder(file) || r.tree.Find(path.Dir(file)).IsFolder()
}

// learnFolderAliases notes the absolute paths by which a file's live links name the store's folder.
// A link by the same path to a missing file is then dead. Any other path may be that of another store.
func (r *reader) learnFolderAliases(file *File) {
	for _, pointer := range file.Syntax().Pointers {
		written := pointer.Target.In(file.Text)
		if !startsWithAny(written, "/~") && !strings.Contains(written, ":") {
			continue
		}
		written, _ = splitAnchor(written)
		target := readingsOf(written)[0]
		alias, place, ok := r.cutAtStoreFolder(target)
		if ok && slashpath.IsAbsolute(target) && r.tree.Find(place).IsFile() {
			r.folderAliases[alias] = true
		}
	}
}

// cutAtStoreFolder splits a target such as "/home/ana/shop/memory/a.md" after the name of the store's folder.
// It returns the first part, and the path in the project that the second part has in this store.
func (r *reader) cutAtStoreFolder(target string) (alias, file string, ok bool) {
	folder := r.Folder
	if folder == "." {
		folder = r.options.Root
	}
	name := "/" + path.Base(folder) + "/"
	at := strings.LastIndex(target, name)
	if folder == "" || at < 0 {
		return "", "", false
	}
	file = path.Join(r.Folder, target[at+len(name):])
	return target[:at+len(name)], file, !filetree.LeavesProject(file)
}

func (r *reader) expandHome(target string) string {
	if rest, ok := strings.CutPrefix(target, "~/"); ok && r.options.Home != "" {
		return path.Join(r.options.Home, rest)
	}
	return target
}

func fromProjectRoot(target string) string {
	return path.Clean(strings.TrimLeft(target, "/"))
}
