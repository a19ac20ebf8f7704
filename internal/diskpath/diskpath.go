// Package diskpath works with absolute paths on this machine: it joins and
// compares them, follows their symbolic links, and asks what lies at them.
package diskpath

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// From returns path as an absolute path. A relative path starts from folder.
func From(folder, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// Real follows every symbolic link in an absolute path. The end of the path need not exist.
func Real(path string) string {
	linksLeft := 32 // so that a loop of links comes to an end
	return follow(path, &linksLeft)
}

func follow(path string, linksLeft *int) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if IsTop(path) {
		return path
	}
	path = filepath.Join(follow(filepath.Dir(path), linksLeft), filepath.Base(path))
	target, err := os.Readlink(path)
	if err != nil || *linksLeft == 0 {
		return path
	}
	*linksLeft--
	return follow(From(filepath.Dir(path), target), linksLeft)
}

// Rel returns the path from folder to file, with forward slashes. A file on another drive keeps its whole path.
func Rel(folder, file string) string {
	if relative, err := filepath.Rel(folder, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// Within reports whether file is folder, or lies below it. It compares the names, and follows no link.
func Within(folder, file string) bool {
	relative, err := filepath.Rel(folder, file)
	return err == nil && relative != ".." && !strings.HasPrefix(relative, ".."+string(filepath.Separator))
}

// IsTop reports whether path has no folder above it.
func IsTop(path string) bool {
	return filepath.Dir(path) == path
}

// IsFolder reports whether path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsLink reports whether the last name of path is a symbolic link, or a junction on Windows.
func IsLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0
}

// Exists reports whether anything is at path, even a link to nothing.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Cause strips the operation and the path from a system error, for a message that names the file itself.
func Cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	return err
}
