package parse

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/filetree"
	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// A secretSearch is the outcome of searching the files in a store's folder that are not topics.
// It lists only the files that have a secret, and the text files that could not be searched.
type secretSearch struct {
	files []pendingFile
}

// addOtherFiles fills OtherFilesWithSecrets from the candidates that have not become topics.
// A patched store reuses the search of the store that it came from.
func (r *reader) addOtherFiles(candidates []filetree.Node) {
	if r.secretSearch == nil {
		r.secretSearch = r.searchForSecrets(slices.DeleteFunc(candidates, r.isAccountedFor))
	}
	for _, other := range r.secretSearch.files {
		switch {
		case r.isAccountedFor(other.node):
		case other.err != nil:
			reason := other.err.Error() + ", so it was not searched for secrets"
			r.Unreadable = append(r.Unreadable, Unreadable{Path: other.node.Path, Reason: reason})
		default:
			r.OtherFilesWithSecrets = append(r.OtherFilesWithSecrets, other.file)
		}
	}
	slices.SortFunc(r.OtherFilesWithSecrets, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
}

// isAccountedFor reports whether a file has been read, or is listed as unreadable.
func (r *reader) isAccountedFor(file filetree.Node) bool {
	return r.files[file.RealPath] != nil || r.unreadable[file.Path]
}

func (r *reader) searchForSecrets(files []filetree.Node) *secretSearch {
	results := make([]pendingFile, len(files))
	parallel.Each(len(files), func(i int) {
		file, err := r.searchFile(files[i])
		results[i] = pendingFile{node: files[i], file: file, err: err}
	})
	isClean := func(result pendingFile) bool { return result.file == nil && result.err == nil }
	return &secretSearch{files: slices.DeleteFunc(results, isClean)}
}

// searchFile returns the file if it is text with a secret in it. A file that cannot be read is an error
// if it is closed to this user, or if its name shows that it is text. A video that is too large is none.
func (r *reader) searchFile(node filetree.Node) (*File, error) {
	raw, err := r.readOtherFile(node)
	isText := hasTextExtension(node.Path)
	switch {
	case err == nil:
	case isText, errors.Is(err, fs.ErrPermission):
		return nil, err
	default:
		return nil, nil
	}
	if isText && !textfile.IsUTF16(raw) {
		// A crash leaves zero bytes in a log, and so does UTF-16 without a byte-order mark. They must hide nothing.
		raw = strings.ReplaceAll(raw, "\x00", "")
	}
	file, err := decodeFile(node, raw)
	switch {
	case textfile.IsNotText(err):
		return nil, nil
	case err != nil:
		return nil, err
	case len(file.Secrets) == 0:
		return nil, nil
	default:
		return file, nil
	}
}

func (r *reader) readOtherFile(node filetree.Node) (string, error) {
	size, err := r.tree.Size(node, maxOtherFileBytes)
	if err != nil {
		return "", err
	}
	return r.tree.Read(node, size, maxOtherFileBytes)
}

func hasTextExtension(file string) bool {
	extensions := []string{".md", ".txt", ".log", ".json", ".jsonl", ".yaml", ".yml", ".toml", ".csv", ".env"}
	return slices.Contains(extensions, strings.ToLower(path.Ext(file)))
}
