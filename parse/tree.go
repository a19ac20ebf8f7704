package parse

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/words"
)

// A tree finds files by reading folders, never by asking the system for a
// name. So letter case matters on every system, Unicode form on none, and no
// symbolic link is followed before it is known to stay in the project.
type tree struct {
	project fs.FS
	// root is the project's absolute path, or empty.
	root string
	// overlay holds content that stands in for what is on disk.
	overlay  map[string]string
	listings map[string]*listing
}

type listing struct {
	// names is sorted.
	names []string
	modes map[string]fs.FileMode
	// spellings maps a normal form to a name that is stored in another.
	spellings map[string]string
	// loose is built when a name is first found to be missing.
	loose map[string][]string
	err   error
}

// A node is what a path leads to.
type node struct {
	// path is spelled as the folders spell it, and realPath has no symbolic link in it.
	path, realPath string
	mode           fs.FileMode
	err            error
}

var (
	errLinkOut  = errors.New("is a symbolic link out of the project, so it was not followed")
	errLinkLoop = errors.New("is a symbolic link that leads round in a circle")
	errLinkDead = errors.New("is a symbolic link to nothing")
)

func (n node) missing() bool  { return errors.Is(n.err, fs.ErrNotExist) }
func (n node) isFolder() bool { return n.err == nil && n.mode.IsDir() }

func newTree(project fs.FS, root string, overlay map[string]string) *tree {
	t := &tree{project, root, overlay, map[string]*listing{}}
	changed := map[*listing]bool{}
	for file := range overlay {
		for mode := fs.FileMode(0); file != "."; file, mode = path.Dir(file), fs.ModeDir {
			folder := t.list(path.Dir(file))
			if _, listed := folder.modes[path.Base(file)]; listed {
				break
			}
			folder.add(path.Base(file), mode)
			folder.err, changed[folder] = nil, true
		}
	}
	for folder := range changed {
		slices.Sort(folder.names)
	}
	return t
}

func normalForm(name string) string {
	if words.IsASCII(name) {
		return name
	}
	return norm.NFC.String(name)
}

func (t *tree) list(realFolder string) *listing {
	if known := t.listings[realFolder]; known != nil {
		return known
	}
	entries, err := fs.ReadDir(t.project, realFolder)
	folder := &listing{modes: make(map[string]fs.FileMode, len(entries)), spellings: map[string]string{}, err: err}
	for _, entry := range entries {
		folder.add(entry.Name(), entry.Type())
	}
	t.listings[realFolder] = folder
	return folder
}

func (l *listing) add(name string, mode fs.FileMode) {
	l.names = append(l.names, name)
	l.modes[name] = mode
	if normal := normalForm(name); normal != name {
		l.spellings[normal] = name
	}
}

func (l *listing) spelling(name string) (string, bool) {
	for _, candidate := range [...]string{name, normalForm(name)} {
		if _, ok := l.modes[candidate]; ok {
			return candidate, true
		}
	}
	name, ok := l.spellings[normalForm(name)]
	return name, ok
}

// alike returns the names that differ from name only by letter case, separators or type prefix.
func (l *listing) alike(name string) []string {
	if l.loose == nil {
		l.loose = map[string][]string{}
		for _, listed := range l.names {
			l.loose[untypedKey(listed)] = append(l.loose[untypedKey(listed)], listed)
		}
	}
	return l.loose[untypedKey(name)]
}

// find follows a clean path that does not leave the project.
func (t *tree) find(file string) node {
	const mostLinks = 16
	links := mostLinks
	return t.follow(file, &links)
}

func (t *tree) follow(file string, links *int) node {
	at := node{path: ".", realPath: ".", mode: fs.ModeDir}
	if file == "." {
		return at
	}
	for name := range strings.SplitSeq(file, "/") {
		if !at.mode.IsDir() {
			return node{path: file, err: fs.ErrNotExist}
		}
		if at = t.child(at, name, links); at.err != nil {
			return node{path: file, err: at.err}
		}
	}
	return at
}

func (t *tree) child(parent node, name string, links *int) node {
	folder := t.list(parent.realPath)
	name, ok := folder.spelling(name)
	if !ok && folder.err != nil {
		return node{err: folder.err}
	} else if !ok {
		return node{err: fs.ErrNotExist}
	}
	found := node{path: join(parent.path, name), mode: folder.modes[name]}
	found.realPath = found.path
	if parent.realPath != parent.path {
		found.realPath = join(parent.realPath, name)
	}
	if found.mode&fs.ModeSymlink != 0 {
		target := t.linkTarget(found.realPath, links)
		found.realPath, found.mode, found.err = target.realPath, target.mode, target.err
	}
	return found
}

func join(folder, name string) string {
	if folder == "." {
		return name
	}
	return folder + "/" + name
}

func (t *tree) linkTarget(link string, links *int) node {
	if *links--; *links < 0 {
		return node{err: errLinkLoop}
	}
	target, err := fs.ReadLink(t.project, link)
	if err != nil {
		return node{err: err}
	}
	target = strings.ReplaceAll(target, `\`, "/")
	inside := true
	if isAbsolute(target) {
		target, inside = t.relative(target)
	} else {
		target = path.Join(path.Dir(link), target)
	}
	if !inside || leavesProject(target) {
		return node{err: errLinkOut}
	}
	found := t.follow(target, links)
	if found.missing() {
		found.err = errLinkDead
	}
	return found
}

// relative turns an absolute path into one from the project's root.
func (t *tree) relative(absolute string) (string, bool) {
	if t.root == "" {
		return "", false
	}
	return strings.CutPrefix(path.Clean(absolute), strings.TrimSuffix(t.root, "/")+"/")
}

func isAbsolute(file string) bool {
	return strings.HasPrefix(file, "/") || strings.HasPrefix(file, "~/") || len(file) > 2 && file[1:3] == ":/"
}

// leavesProject counts Git's own folder as outside: in CI it holds the checkout's credentials.
func leavesProject(file string) bool {
	return slashpath.Escapes(file) || file == ".git" || strings.HasPrefix(file, ".git/")
}
