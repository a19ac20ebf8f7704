package locate

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/slashpath"
)

// WorkTree returns the root of the Git work tree that encloses folder.
// A repository that only keeps the history of Claude Code's own store is no project.
func WorkTree(folder string) (string, bool) {
	for ; ; folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil && !claudecode.IsOwnStore(folder) {
			return folder, true
		}
		if folder == filepath.Dir(folder) {
			return "", false
		}
	}
}

// ProjectOf returns the work tree that encloses folder, or folder itself.
func ProjectOf(folder string) string {
	if root, ok := WorkTree(folder); ok {
		return root
	}
	return folder
}

// mainCheckout returns the work tree that a linked one was made from, or root itself.
func mainCheckout(root string) string {
	pointer, _ := readSmall(filepath.Join(root, ".git"))
	gitDir, linked := strings.CutPrefix(strings.TrimSpace(string(pointer)), "gitdir: ")
	if !linked {
		return root
	}
	gitDir = From(root, gitDir)
	common, ok := readSmall(filepath.Join(gitDir, "commondir"))
	if !ok { // a submodule
		return root
	}
	shared := Real(From(gitDir, strings.TrimSpace(string(common))))
	if filepath.Base(shared) == ".git" {
		return filepath.Dir(shared)
	}
	return shared
}

// readSmall reads only a regular file of modest size, since a stranger's branch may have put anything there.
func readSmall(path string) ([]byte, bool) {
	const largest = 1 << 20
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil, false
	}
	data, err := os.ReadFile(path)
	return data, err == nil
}

// From returns path as an absolute one, taking it to be relative to folder.
func From(folder, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// Real follows every symbolic link in an absolute path, whose end need not exist.
func Real(path string) string {
	const mostLinks = 32
	links := mostLinks
	return follow(path, &links)
}

func follow(path string, links *int) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if filepath.Dir(path) == path {
		return path
	}
	path = filepath.Join(follow(filepath.Dir(path), links), filepath.Base(path))
	target, err := os.Readlink(path)
	if err != nil || *links == 0 {
		return path
	}
	*links--
	return follow(From(filepath.Dir(path), target), links)
}

// Rel returns the path from folder to file with forward slashes, or file itself if it is on another drive.
func Rel(folder, file string) string {
	if relative, err := filepath.Rel(folder, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// Within reports whether file is folder, or lies below it.
func Within(folder, file string) bool {
	relative, err := filepath.Rel(folder, file)
	return err == nil && !slashpath.Escapes(filepath.ToSlash(relative))
}

// IsFolder reports whether path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Exists reports whether anything is at path, even a link to nothing.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Nearest returns the first file at name in folder or above it, within its work tree, or nothing.
// The user has not named it, so it must be a regular file in the project.
func Nearest(folder, name string) (string, error) {
	root, _ := WorkTree(folder)
	for ; !Exists(filepath.Join(folder, name)); folder = filepath.Dir(folder) {
		if folder == root || folder == filepath.Dir(folder) {
			return "", nil
		}
	}
	path := filepath.Join(folder, name)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || !Within(ProjectOf(folder), Real(path)) {
		return "", fmt.Errorf("%s is not a regular file in the project", path)
	}
	return path, nil
}
