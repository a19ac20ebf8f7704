//go:build unix

package workspace

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// projectFS is os.DirFS with a faster Open. os.Open tries to register each file with the
// runtime's network poller, which would take a quarter of the time that reading a store takes.
type projectFS struct {
	fs.ReadLinkFS
	root string
}

func newProjectFS(root string) fs.FS {
	files, _ := os.DirFS(root).(fs.ReadLinkFS)
	return projectFS{ReadLinkFS: files, root: root}
}

// Open follows no link in the last element, so a file that is swapped for one after it was checked is not read.
func (p projectFS) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	for {
		descriptor, err := syscall.Open(p.root+"/"+name, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NOFOLLOW, 0)
		if err == nil {
			return os.NewFile(uintptr(descriptor), p.root+"/"+name), nil
		}
		if !errors.Is(err, syscall.EINTR) {
			return nil, &fs.PathError{Op: "open", Path: name, Err: err}
		}
	}
}
