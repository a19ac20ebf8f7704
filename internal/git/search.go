package git

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/claude-memories/claude-memories/internal/gitlog"
)

// FindWords calls visit for each place where a text file in the index has one of words as a whole word.
// It searches only the given files, or every file if there are none.
func (r *Repository) FindWords(words, files []string, visit func(file, word string)) error {
	args := []string{
		"grep", "--cached", "-I", "--fixed-strings", "--word-regexp", "--only-matching", "-z", "-f", "-",
		// The configuration could turn any of these on.
		"--no-line-number", "--no-column", "--no-color", "--no-textconv", "--no-recurse-submodules",
		"--",
	}
	for _, file := range files {
		args = append(args, ":(literal)"+file)
	}
	err := r.stream(lines(words), args, func(output *bufio.Reader) error {
		return readMatches(output, visit)
	})
	if isNo(err) {
		return nil
	}
	return err
}

// readMatches reads lines of the form "FILE NUL WORD".
func readMatches(output *bufio.Reader, visit func(file, word string)) error {
	for {
		file, err := readField(output)
		if errors.Is(err, io.EOF) {
			return nil
		}
		word, err := output.ReadString('\n')
		if err != nil {
			return unexpectedOutput(file)
		}
		visit(file, strings.TrimSuffix(word, "\n"))
	}
}

// Ignored returns those of paths that Git would not track today.
func (r *Repository) Ignored(paths []string) (map[string]bool, error) {
	ignored := map[string]bool{}
	var input strings.Builder
	for _, file := range paths {
		if r.isBeyondLink(file) {
			ignored[file] = true
		} else {
			// After "./", a leading colon is part of the name and no pathspec magic.
			input.WriteString("./" + file + "\x00")
		}
	}
	output, err := r.output(input.String(), "check-ignore", "--no-index", "--stdin", "-z")
	if err != nil && !isNo(err) {
		return nil, err
	}
	for _, file := range splitNUL(output) {
		ignored[strings.TrimPrefix(file, "./")] = true
	}
	return ignored, nil
}

// isBeyondLink reports whether a folder on the way to file is a symbolic link. Git refuses to look at such a path.
func (r *Repository) isBeyondLink(file string) bool {
	for folder := range gitlog.Folders(file) {
		info, err := os.Lstat(filepath.Join(r.Root, filepath.FromSlash(folder)))
		if err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return true
		}
	}
	return false
}

// InWorkTree reports whether there is a file or folder at a path, tracked or not.
// Letter case must match, even where the file system lets it differ.
func (r *Repository) InWorkTree(file string) bool {
	folder := r.Root
	for name := range strings.SplitSeq(file, "/") {
		if !folderHas(folder, name) {
			return false
		}
		folder = filepath.Join(folder, name)
	}
	return true
}

func folderHas(folder, name string) bool {
	info, err := os.Lstat(filepath.Join(folder, name))
	if err != nil {
		return false
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		return false // a link may lead out of the project
	}
	entries, _ := os.ReadDir(folder) // what cannot be listed has no entry
	for _, entry := range entries {
		if entry.Name() == name {
			return true
		}
	}
	return false
}
