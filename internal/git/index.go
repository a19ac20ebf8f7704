package git

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/gitlog"
)

// Index is Git's index: the files that the next commit will have.
type Index struct {
	repository *Repository
	// entries is sorted by path.
	entries []indexEntry
}

type indexEntry struct {
	path string
	id   gitlog.ObjectID
	mode fs.FileMode
	// unmerged is true for a file with a merge conflict, which has an entry for each side.
	unmerged bool
}

// Index lists the index. The content of its files is read only when it is needed.
func (r *Repository) Index() (*Index, error) {
	output, err := r.output("", "ls-files", "--stage", "-z")
	if err != nil {
		return nil, err
	}
	entries, err := parseIndex(output)
	return &Index{repository: r, entries: entries}, err
}

// parseIndex reads fields of the form "MODE ID STAGE TAB PATH".
func parseIndex(output string) ([]indexEntry, error) {
	fields := splitNUL(output)
	entries := make([]indexEntry, len(fields))
	for i, field := range fields {
		mode, rest, _ := strings.Cut(field, " ")
		id, rest, _ := strings.Cut(rest, " ")
		stage, file, _ := strings.Cut(rest, "\t")
		if file == "" {
			return nil, unexpectedOutput(field)
		}
		entries[i] = indexEntry{path: file, id: gitlog.ObjectID(id), mode: fileMode(mode), unmerged: stage != "0"}
	}
	return entries, nil
}

func fileMode(gitMode string) fs.FileMode {
	const link, submodule = "120000", "160000"
	switch gitMode {
	case link:
		return fs.ModeSymlink | 0o444
	case submodule:
		return folderMode
	default:
		return 0o444
	}
}

// Files returns the path of every file, symbolic link and submodule, in order.
func (x *Index) Files() []string {
	files := make([]string, len(x.entries))
	for i, entry := range x.entries {
		files[i] = entry.path
	}
	return slices.Compact(files)
}

// ID returns the ID of a file's content. It is empty if the index lacks the file.
func (x *Index) ID(file string) gitlog.ObjectID {
	entry, _ := x.entry(file)
	return entry.id
}

// HasFolder reports whether the index has any file in a folder.
func (x *Index) HasFolder(folder string) bool {
	return len(x.below(folder)) > 0
}

func (x *Index) entry(file string) (indexEntry, bool) {
	position, found := x.search(file)
	if !found {
		return indexEntry{}, false
	}
	return x.entries[position], true
}

// search returns the position of the first entry whose path is not before file.
func (x *Index) search(file string) (int, bool) {
	return slices.BinarySearchFunc(x.entries, file, func(entry indexEntry, wanted string) int {
		return strings.Compare(entry.path, wanted)
	})
}

// below returns the entries at any depth in a folder.
func (x *Index) below(folder string) []indexEntry {
	if folder == "." {
		return x.entries
	}
	start, _ := x.search(folder + "/")
	end, _ := x.search(folder + "0") // the character that follows the slash
	return x.entries[start:end]
}

// FS returns the files as the next commit would have them. It fails during a merge with conflicts.
func (x *Index) FS() (fs.FS, error) {
	for _, entry := range x.entries {
		if entry.unmerged {
			return nil, fmt.Errorf("%s has a merge conflict, so nothing can be committed yet", entry.path)
		}
	}
	intended, err := x.intendedFiles()
	if err != nil {
		return nil, err
	}
	if len(intended) == 0 {
		return indexFS{index: x}, nil
	}
	entries := slices.DeleteFunc(slices.Clone(x.entries), func(entry indexEntry) bool { return intended[entry.path] })
	return indexFS{index: &Index{repository: x.repository, entries: entries}}, nil
}

// intendedFiles returns the files of "git add --intent-to-add". The index lists them as empty, and a commit omits them.
func (x *Index) intendedFiles() (map[string]bool, error) {
	if !slices.ContainsFunc(x.entries, func(entry indexEntry) bool { return entry.id.IsEmptyFile() }) {
		return nil, nil
	}
	withIntended, err := x.repository.addedFiles("--ita-visible-in-index")
	if err != nil || len(withIntended) == 0 {
		return nil, err
	}
	withoutIntended, err := x.repository.addedFiles("--ita-invisible-in-index")
	intended := map[string]bool{}
	for _, file := range withIntended {
		intended[file] = true
	}
	for _, file := range withoutIntended {
		delete(intended, file)
	}
	return intended, err
}

// addedFiles returns the files that the index has and HEAD lacks.
func (r *Repository) addedFiles(option string) ([]string, error) {
	base := string(r.head)
	if base == "" {
		emptyTree, err := r.output("", "hash-object", "-t", "tree", "--stdin")
		if err != nil {
			return nil, err
		}
		base = strings.TrimSpace(emptyTree)
	}
	output, err := r.output("", "diff-index", "--cached", "--name-only", "--diff-filter=A", "-z", option, base, "--")
	return splitNUL(output), err
}
