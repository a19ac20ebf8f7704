package parse

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// Edit is a proposed change to a file: the original bytes from Start to End
// give way to Text. An edit of a file that does not exist creates it.
type Edit struct {
	Path       string
	Start, End int
	Text       string
}

// Replace returns the edit that puts text, which has LF endings, in place of a
// span of the file's Text. The edit keeps the file's own line endings.
// A file that is not UTF-8 cannot be edited, and nor can a secret.
func (f *File) Replace(span Span, text string) (Edit, error) {
	if !f.isUTF8() {
		return Edit{}, errors.New("is not UTF-8")
	}
	next := sort.Search(len(f.Secrets), func(i int) bool { return f.Secrets[i].Span.End > span.Start })
	if next < len(f.Secrets) && f.Secrets[next].Span.Start < span.End {
		return Edit{}, errors.New("holds a secret that a patch would show")
	}
	return Edit{f.realPath, f.rawOffset(span.Start), f.rawOffset(span.End), strings.ReplaceAll(text, "\n", f.lineEnding)}, nil
}

// isUTF8 compares lengths, because every other encoding changes size when it is decoded.
func (f *File) isUTF8() bool {
	f.mapOnce.Do(f.buildMaps)
	return f.rawOffset(len(f.Text)) == len(f.raw) && (f.raw == "" || f.raw[0] < 0xfe)
}

func (f *File) rawOffset(offset int) int {
	bom := len(f.raw) - len(textfile.TrimBOM(f.raw))
	return bom + offset + sort.SearchInts(f.droppedCRs, offset)
}

func (f *File) textOffset(rawOffset int) int {
	return sort.Search(len(f.Text), func(offset int) bool { return f.rawOffset(offset) >= rawOffset })
}

// Original returns the bytes of the file that an edit with this path changes.
// They are not masked. It reports false if the edit would create the file.
func (s *Store) Original(path string) (string, bool) {
	if file := s.files[path]; file != nil {
		return file.raw, true
	}
	// A patch can reach a file that the store does not.
	files := newTree(s.project, s.options.Root, nil)
	file := files.find(path)
	size, err := files.size(file, maxTopicBytes)
	if err != nil {
		return "", false
	}
	content, err := files.content(file, size, maxTopicBytes)
	return content, err == nil
}

// Locate returns where an edit starts and ends in its file.
func (s *Store) Locate(edit Edit) (start, end Position) {
	file := s.files[edit.Path]
	if file == nil {
		return Position{1, 1, 1}, Position{1, 1, 1}
	}
	file.mapOnce.Do(file.buildMaps)
	return file.Position(file.textOffset(edit.Start)), file.Position(file.textOffset(edit.End))
}

// Contents returns the new content of each file that edits change, by path.
// Insertions at one place keep their order. Edits that overlap are an error.
func (s *Store) Contents(edits []Edit) (map[string]string, error) {
	byFile := map[string][]Edit{}
	for _, edit := range edits {
		byFile[edit.Path] = append(byFile[edit.Path], edit)
	}
	contents := make(map[string]string, len(byFile))
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		slices.SortStableFunc(byFile[path], func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
		original, _ := s.Original(path)
		var changed strings.Builder
		done := 0
		for _, edit := range byFile[path] {
			if edit.Start < done || edit.End < edit.Start || edit.End > len(original) {
				return nil, fmt.Errorf("%s: an edit overlaps another, or lies outside the file", path)
			}
			changed.WriteString(original[done:edit.Start])
			changed.WriteString(edit.Text)
			done = edit.End
		}
		contents[path] = changed.String() + original[done:]
	}
	return contents, nil
}

// Patched returns the store as it would be after edits. It writes nothing.
func (s *Store) Patched(edits []Edit) (*Store, error) {
	overlay, err := s.Contents(edits)
	if err != nil {
		return nil, err
	}
	for path, file := range s.files {
		if _, changed := overlay[path]; !changed {
			overlay[path] = file.raw
		}
	}
	return read(s.project, s.Memory.Path, s.options, overlay)
}

// EditsTo returns the edits that turn s into patched, one for each file that differs.
func (s *Store) EditsTo(patched *Store) []Edit {
	var edits []Edit
	for _, path := range slices.Sorted(maps.Keys(patched.files)) {
		if original, _ := s.Original(path); original != patched.files[path].raw {
			edits = append(edits, Edit{path, 0, len(original), patched.files[path].raw})
		}
	}
	return edits
}
