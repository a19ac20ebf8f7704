package workspace

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/claude-memories/claude-memories/internal/diskpath"
)

// WorkTree returns the root of the Git work tree that encloses folder.
// A repository that only keeps the history of an agent's private store does not count.
func WorkTree(folder string) (root string, found bool) {
	for {
		if diskpath.Exists(filepath.Join(folder, ".git")) && !isPrivateHistory(folder) {
			return folder, true
		}
		if diskpath.IsTop(folder) {
			return "", false
		}
		folder = filepath.Dir(folder)
	}
}

func isPrivateHistory(folder string) bool {
	return endsWith(folder, ".claude/projects/*/memory") || endsWith(folder, ".codex/memories")
}

// ProjectOf returns the Git work tree that encloses folder. Outside Git it returns folder itself.
func ProjectOf(folder string) string {
	if root, found := WorkTree(folder); found {
		return root
	}
	return folder
}

// MainCheckout returns the work tree from which `git worktree add` made root, or else root itself.
func MainCheckout(root string) string {
	pointer, _ := readSmallFile(filepath.Join(root, ".git"))
	gitDir, isLinked := strings.CutPrefix(strings.TrimSpace(string(pointer)), "gitdir: ")
	if !isLinked {
		return root
	}
	gitDir = diskpath.From(root, gitDir)
	commonDir, found := readSmallFile(filepath.Join(gitDir, "commondir"))
	if !found { // root is a submodule
		return root
	}
	shared := diskpath.Real(diskpath.From(gitDir, strings.TrimSpace(string(commonDir))))
	if filepath.Base(shared) == ".git" {
		return filepath.Dir(shared)
	}
	return shared // a bare repository
}

// WorkTrees returns the main checkout of a project, and then each work tree that `git worktree add` made from it.
func WorkTrees(project string) []string {
	main := MainCheckout(project)
	roots := []string{main}
	for _, record := range matchingFolders(main, ".git/worktrees/*") {
		if pointer, found := readSmallFile(filepath.Join(record, "gitdir")); found {
			roots = append(roots, filepath.Dir(diskpath.From(record, strings.TrimSpace(string(pointer)))))
		}
	}
	return roots
}

// readSmallFile reads only a regular file of modest size, because a stranger's branch may have put anything at path.
func readSmallFile(path string) ([]byte, bool) {
	const maxBytes = 1 << 20
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
		return nil, false
	}
	file, err := openWithoutWaiting(path)
	if err != nil {
		return nil, false
	}
	defer func() { _ = file.Close() }() // it was only read
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err == nil
}

// openWithoutWaiting is os.Open that does not wait at a named pipe. It also saves
// the four system calls with which os.Open tries each file in non-blocking mode.
func openWithoutWaiting(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// Nearest looks for the relative path name in the working directory and the folders above it, up to the root of
// the work tree. It returns "" if there is none. The user has not named the file, so it is an error for it to be
// anything but a regular file in the project.
func (w Workspace) Nearest(name string) (string, error) {
	root, _ := WorkTree(w.Dir)
	folder := w.Dir
	for !diskpath.Exists(filepath.Join(folder, name)) {
		if folder == root || diskpath.IsTop(folder) {
			return "", nil
		}
		folder = filepath.Dir(folder)
	}
	path := filepath.Join(folder, name)
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || !diskpath.Within(ProjectOf(folder), diskpath.Real(path)) {
		return "", fmt.Errorf("%s is not a regular file in the project", path)
	}
	return path, nil
}

// LeavesProject reports whether a path in the project leads, through a symbolic link, out of the project or into
// its .git folder. A stranger's branch can hold such a link, so nothing is read or written through one.
// A path that lies outside the project to begin with is the user's own choice, and passes.
func LeavesProject(project, path string) bool {
	if !diskpath.Within(project, path) || !hasLinkBelow(project, path) {
		return false
	}
	target := diskpath.Real(path)
	entersGit := target != path && diskpath.Within(filepath.Join(project, ".git"), target)
	return entersGit || !diskpath.Within(project, target)
}

// hasLinkBelow reports whether a path, or a folder between it and the project, is a symbolic link.
func hasLinkBelow(project, path string) bool {
	for ; len(path) > len(project); path = filepath.Dir(path) {
		if diskpath.IsLink(path) {
			return true
		}
	}
	return false
}
