package git

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

const folderMode = fs.ModeDir | 0o555

// An indexFS shows the index as a file system. It never follows a symbolic link:
// opening one gives its target as text. A submodule is an empty folder.
type indexFS struct {
	index *Index
}

var _ fs.ReadLinkFS = indexFS{}

// find returns the entry of a file, or makes one for a folder, which the index does not list.
func (f indexFS) find(operation, name string) (indexEntry, error) {
	if !fs.ValidPath(name) {
		return indexEntry{}, &fs.PathError{Op: operation, Path: name, Err: fs.ErrInvalid}
	}
	if entry, found := f.index.entry(name); found {
		return entry, nil
	}
	if name == "." || len(f.index.below(name)) > 0 {
		return indexEntry{path: name, mode: folderMode}, nil
	}
	return indexEntry{}, &fs.PathError{Op: operation, Path: name, Err: fs.ErrNotExist}
}

func (f indexFS) Open(name string) (fs.File, error) {
	entry, err := f.find("open", name)
	if err != nil {
		return nil, err
	}
	if entry.mode.IsDir() {
		return &openFolder{info: fileInfo{entry: entry}, unread: f.list(name)}, nil
	}
	content, err := f.index.repository.Content(entry.id)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return openFile{Reader: bytes.NewReader(content), info: fileInfo{entry: entry, size: int64(len(content))}}, nil
}

func (f indexFS) Stat(name string) (fs.FileInfo, error) {
	entry, err := f.find("stat", name)
	if err != nil || entry.mode.IsDir() {
		return fileInfo{entry: entry}, err
	}
	size, err := f.index.repository.size(entry.id)
	if err != nil {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	return fileInfo{entry: entry, size: size}, nil
}

func (f indexFS) Lstat(name string) (fs.FileInfo, error) {
	return f.Stat(name)
}

func (f indexFS) ReadLink(name string) (string, error) {
	entry, err := f.find("readlink", name)
	if err != nil {
		return "", err
	}
	if entry.mode&fs.ModeSymlink == 0 {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	target, err := f.index.repository.Content(entry.id)
	return string(target), err
}

// list returns what lies directly in a folder, by name.
func (f indexFS) list(folder string) []fs.DirEntry {
	prefix := strings.TrimPrefix(folder+"/", "./")
	var children []fs.DirEntry
	for rest := f.index.below(folder); len(rest) > 0; {
		child, count := rest[0], 1
		if name, _, isDeeper := strings.Cut(child.path[len(prefix):], "/"); isDeeper {
			child = indexEntry{path: prefix + name, mode: folderMode}
			count = len(f.index.below(child.path))
		}
		children = append(children, dirEntry{files: f, fileInfo: fileInfo{entry: child}})
		rest = rest[count:]
	}
	// The index sorts a folder as if its name ended in a slash.
	slices.SortFunc(children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return children
}

type fileInfo struct {
	entry indexEntry
	size  int64
}

func (i fileInfo) Name() string       { return path.Base(i.entry.path) }
func (i fileInfo) Size() int64        { return i.size }
func (i fileInfo) Mode() fs.FileMode  { return i.entry.mode }
func (i fileInfo) ModTime() time.Time { return time.Time{} }
func (i fileInfo) IsDir() bool        { return i.entry.mode.IsDir() }
func (i fileInfo) Sys() any           { return nil }

// A dirEntry asks Git for a file's size only if Info is called.
type dirEntry struct {
	fileInfo
	files indexFS
}

func (e dirEntry) Type() fs.FileMode          { return e.Mode().Type() }
func (e dirEntry) Info() (fs.FileInfo, error) { return e.files.Stat(e.entry.path) }

type openFile struct {
	*bytes.Reader
	info fileInfo
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f openFile) Close() error               { return nil }

type openFolder struct {
	info   fileInfo
	unread []fs.DirEntry
}

func (f *openFolder) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f *openFolder) Close() error               { return nil }

func (f *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.info.entry.path, Err: fs.ErrInvalid}
}

func (f *openFolder) ReadDir(count int) ([]fs.DirEntry, error) {
	if count > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if count <= 0 || count > len(f.unread) {
		count = len(f.unread)
	}
	entries := f.unread[:count]
	f.unread = f.unread[count:]
	return entries, nil
}
