// Package filetree finds and reads the files of a project, and never leaves it.
//
// A [Tree] finds a file by listing folders, never by asking the system for a name. So letter case matters on
// every system, Unicode form matters on none, and no symbolic link is followed before it is known to stay inside
// the project. Paths have forward slashes, and start at the project's root.
package filetree

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/slashpath"
)

// Tree is a view of a project that remembers the folders it has listed.
// Only Size, Read and Fork may be called from several goroutines at once.
type Tree struct {
	project fs.FS
	// root is the project's absolute path, or empty.
	root string
	// folders holds the listings, by real path.
	folders map[string]*Folder
	// contents stands in for what is on disk, by real path.
	contents map[string]Content
	// base is the tree from which this one was forked, or nil.
	base *Tree
}

// Content is the outcome of reading a file.
type Content struct {
	Text string
	Err  error
}

// New returns the tree of a project. Without root, the project's absolute
// path, a symbolic link to an absolute path counts as leaving the project.
func New(project fs.FS, root string) *Tree {
	return &Tree{project: project, root: root, folders: map[string]*Folder{}}
}

// Fork returns a tree in which the given files exist and have the given contents. It starts
// with the listings that t has, so it does not go to the disk for them, and it never changes t.
func (t *Tree) Fork(contents map[string]Content) *Tree {
	fork := New(t.project, t.root)
	fork.contents, fork.base = contents, t
	changed := map[string]bool{}
	for file := range contents {
		fork.insert(file, 0, changed)
	}
	for folder := range changed {
		slices.Sort(fork.folders[folder].Names)
	}
	return fork
}

// insert adds a file to its folder's listing, and that folder to its own parent, unless they are there already.
// It copies a listing before the first change, because the base tree shares it.
func (t *Tree) insert(file string, mode fs.FileMode, changed map[string]bool) {
	parent, name := path.Dir(file), path.Base(file)
	folder := t.List(parent)
	if file == "." || folder.Has(name) {
		return
	}
	if !changed[parent] {
		changed[parent] = true
		folder = &Folder{
			Names:     slices.Clone(folder.Names),
			modes:     maps.Clone(folder.modes),
			spellings: maps.Clone(folder.spellings),
		}
		t.folders[parent] = folder
	}
	folder.add(name, mode)
	t.insert(parent, fs.ModeDir, changed)
}

// Node is what a path leads to.
type Node struct {
	// Path is spelled as the folders spell it.
	Path string
	// RealPath is the path with every symbolic link resolved.
	RealPath string
	Mode     fs.FileMode
	// Err says why the path leads nowhere.
	Err error
}

// IsMissing reports whether nothing is at the path.
func (n Node) IsMissing() bool { return errors.Is(n.Err, fs.ErrNotExist) }

// IsFolder reports whether the path leads to a folder.
func (n Node) IsFolder() bool { return n.Err == nil && n.Mode.IsDir() }

// IsFile reports whether the path leads to a regular file.
func (n Node) IsFile() bool { return n.Err == nil && n.Mode.IsRegular() }

// Each of these completes a sentence that starts with the link's name.
var (
	errLinkOut  = errors.New("is a symbolic link out of the project, so it was not followed")
	errLinkLoop = errors.New("is a symbolic link that leads round in a circle")
	errLinkDead = errors.New("is a symbolic link to nothing")
)

// Find follows a clean path that does not leave the project.
func (t *Tree) Find(file string) Node {
	linksLeft := 16
	return t.follow(file, &linksLeft)
}

// Child returns the entry of a folder that has the given name.
func (t *Tree) Child(folder Node, name string) Node {
	mode := t.List(folder.RealPath).modes[name]
	file := slashpath.Child(folder.Path, name)
	if mode&fs.ModeSymlink != 0 {
		return t.Find(file)
	}
	return Node{Path: file, RealPath: realPathIn(folder, name, file), Mode: mode}
}

// realPathIn returns the real path of a folder's entry, given its path. The two are the same unless a link leads there.
func realPathIn(folder Node, name, file string) string {
	if folder.RealPath == folder.Path {
		return file
	}
	return slashpath.Child(folder.RealPath, name)
}

func (t *Tree) follow(file string, linksLeft *int) Node {
	current := Node{Path: ".", RealPath: ".", Mode: fs.ModeDir}
	if file == "." {
		return current
	}
	for name := range strings.SplitSeq(file, "/") {
		if !current.Mode.IsDir() {
			return Node{Path: file, Err: fs.ErrNotExist}
		}
		current = t.step(current, name, linksLeft)
		if current.Err != nil {
			return Node{Path: file, Err: current.Err}
		}
	}
	return current
}

// step goes from a folder to one of its entries, and on to the target if that is a symbolic link.
func (t *Tree) step(parent Node, name string, linksLeft *int) Node {
	folder := t.List(parent.RealPath)
	name, exists := folder.spelling(name)
	if !exists && folder.Err != nil {
		return Node{Err: folder.Err}
	}
	if !exists {
		return Node{Err: fs.ErrNotExist}
	}
	found := Node{Path: slashpath.Child(parent.Path, name), Mode: folder.modes[name]}
	found.RealPath = realPathIn(parent, name, found.Path)
	if found.Mode&fs.ModeSymlink != 0 {
		target := t.followLink(found.RealPath, linksLeft)
		found.RealPath, found.Mode, found.Err = target.RealPath, target.Mode, target.Err
	}
	return found
}

func (t *Tree) followLink(link string, linksLeft *int) Node {
	if *linksLeft == 0 {
		return Node{Err: errLinkLoop}
	}
	*linksLeft--
	target, err := fs.ReadLink(t.project, link)
	if err != nil {
		return Node{Err: err}
	}
	target = strings.ReplaceAll(target, `\`, "/")
	isInside := true
	if slashpath.IsAbsolute(target) {
		target, isInside = t.Relative(target)
	} else {
		target = path.Join(path.Dir(link), target)
	}
	if !isInside || LeavesProject(target) {
		return Node{Err: errLinkOut}
	}
	found := t.follow(target, linksLeft)
	if found.IsMissing() {
		found.Err = errLinkDead
	}
	return found
}

// Relative turns an absolute path into one from the project's root. It reports false for a path outside the project.
func (t *Tree) Relative(absolute string) (string, bool) {
	if t.root == "" {
		return "", false
	}
	return strings.CutPrefix(path.Clean(absolute), strings.TrimSuffix(t.root, "/")+"/")
}

// LeavesProject reports whether a clean relative path leads out of the project.
// Git's own folder counts as outside, because in CI it contains the checkout's credentials.
func LeavesProject(file string) bool {
	return slashpath.Escapes(file) || file == ".git" || strings.HasPrefix(file, ".git/")
}
