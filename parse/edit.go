package parse

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/claude-memories/claude-memories/internal/filetree"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// Edit is a proposed change to a file: Text replaces the bytes from Start to End, which
// count in the file as it is on disk. An edit of a file that does not exist creates it.
type Edit struct {
	Path       string
	Start, End int
	Text       string
}

// Replace returns the edit that puts text in place of a span of the file's Text. The text must have
// LF line endings, and the edit gets the file's own. A file that is not UTF-8 cannot be edited, and nor
// can a secret. The error completes a sentence that starts with the file's name.
func (f *File) Replace(span Span, text string) (Edit, error) {
	if !f.isUTF8() {
		return Edit{}, errors.New("is not UTF-8")
	}
	// To a patch, a file whose lines end in CR alone is one line, which it shows whole.
	isShownWhole := len(f.Secrets) > 0 && f.offsetMap().lineEnding == "\r"
	if isShownWhole || f.hasSecretIn(span) {
		return Edit{}, errors.New("holds a secret that a patch would show")
	}
	return Edit{
		Path:  f.realPath,
		Start: f.rawOffset(span.Start),
		End:   f.rawOffset(span.End),
		Text:  strings.ReplaceAll(text, "\n", f.offsetMap().lineEnding),
	}, nil
}

func (f *File) hasSecretIn(span Span) bool {
	next := sort.Search(len(f.Secrets), func(i int) bool { return f.Secrets[i].Span.End > span.Start })
	return next < len(f.Secrets) && f.Secrets[next].Span.Start < span.End
}

// Original returns the bytes of the file that an edit with this path changes, with its secrets masked.
// Masking moves no offset. Original reports false if the edit would create the file.
func (s *Store) Original(path string) (string, bool) {
	raw, exists := s.rawContent(path)
	if !textfile.IsUTF16(raw) {
		return secret.Hide(raw), exists
	}
	text, err := textfile.Decode(raw)
	if err != nil || len(secret.Find(text)) == 0 {
		return raw, exists
	}
	// No edit applies to such a file, so its offsets do not matter.
	return secret.Hide(text), exists
}

// rawContent returns the exact bytes of a file. It goes to the disk only for a file that is not part of the store.
func (s *Store) rawContent(path string) (content string, exists bool) {
	if file := s.files[path]; file != nil {
		return file.raw, true
	}
	tree := s.folders.tree.Fork(nil)
	file := tree.Find(path)
	size, err := tree.Size(file, maxTopicBytes)
	if err != nil {
		return "", false
	}
	content, err = tree.Read(file, size, maxTopicBytes)
	return content, err == nil
}

// Locate returns where an edit starts and ends in its file.
func (s *Store) Locate(edit Edit) (start, end Position) {
	file := s.files[edit.Path]
	if file == nil {
		return startOfFile(), startOfFile()
	}
	return file.Position(file.textOffset(edit.Start)), file.Position(file.textOffset(edit.End))
}

// Contents returns the new content of each file that edits change, by path.
// Insertions at one place keep their order. Edits that overlap are an error.
//
// The contents are the exact bytes to write, so their secrets are not masked. Do not print them.
func (s *Store) Contents(edits []Edit) (map[string]string, error) {
	editsByPath := map[string][]Edit{}
	for _, edit := range edits {
		editsByPath[edit.Path] = append(editsByPath[edit.Path], edit)
	}
	contents := make(map[string]string, len(editsByPath))
	for _, path := range slices.Sorted(maps.Keys(editsByPath)) {
		original, _ := s.rawContent(path)
		changed, err := apply(original, editsByPath[path])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		contents[path] = changed
	}
	return contents, nil
}

// apply returns original after the edits, which it sorts.
func apply(original string, edits []Edit) (string, error) {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var changed strings.Builder
	copied := 0
	for _, edit := range edits {
		if edit.Start < copied || edit.End < edit.Start || edit.End > len(original) {
			return "", errors.New("an edit overlaps another, or lies outside the file")
		}
		changed.WriteString(original[copied:edit.Start])
		changed.WriteString(edit.Text)
		copied = edit.End
	}
	changed.WriteString(original[copied:])
	return changed.String(), nil
}

// Patched returns the store as it would be after edits. It writes nothing. It works from what
// the store remembers, and reads a file only if the edits refer to one that was not read before.
func (s *Store) Patched(edits []Edit) (*Store, error) {
	changed, err := s.Contents(edits)
	if err != nil {
		return nil, err
	}
	contents := make(map[string]filetree.Content, len(s.files)+len(changed))
	for path, reason := range s.failures {
		contents[path] = filetree.Content{Err: reason}
	}
	for path, file := range s.files {
		contents[path] = filetree.Content{Text: file.raw}
	}
	for path, text := range changed {
		contents[path] = filetree.Content{Text: text}
	}
	patched := &Store{
		Layout:       s.Layout,
		options:      s.options,
		folders:      s.folders.fork(contents),
		secretSearch: s.secretSearch,
	}
	return readInto(patched, s.Memory.Path)
}

// EditsTo returns the edits that turn s into patched. A file that differs gets one edit of its whole
// content. If it has secrets, it gets one for each changed part between them, so that no edit shows one.
func (s *Store) EditsTo(patched *Store) []Edit {
	var edits []Edit
	for _, path := range slices.Sorted(maps.Keys(patched.files)) {
		before, _ := s.rawContent(path)
		if after := patched.files[path].raw; after != before {
			edits = append(edits, editsAroundSecrets(path, before, after)...)
		}
	}
	return edits
}

// editsAroundSecrets returns edits that turn before into after, and leave out the secrets that both have.
func editsAroundSecrets(path, before, after string) []Edit {
	var edits []Edit
	doneBefore, doneAfter := 0, 0
	replaceUpTo := func(endBefore, endAfter int) {
		if text := after[doneAfter:endAfter]; text != before[doneBefore:endBefore] {
			edits = append(edits, Edit{Path: path, Start: doneBefore, End: endBefore, Text: text})
		}
	}
	for _, match := range secret.Find(before) {
		kept := before[match.Start:match.End]
		distance := strings.Index(after[doneAfter:], kept)
		if distance < 0 {
			continue
		}
		replaceUpTo(match.Start, doneAfter+distance)
		doneBefore, doneAfter = match.End, doneAfter+distance+len(kept)
	}
	replaceUpTo(len(before), len(after))
	return edits
}
