package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/parse"
)

// Patch is a unified diff.
type Patch struct {
	// Text applies with `git apply` and `patch -p1`, in the folder to which its paths are relative.
	Text string
	// Withheld lists the files that Text leaves out, because their changes would show a secret.
	Withheld []string
}

// Diff draws edits as a patch. The patch has no "diff --git" lines, because with
// them Git would take its paths to start at the repository's root.
func Diff(source Source, edits []parse.Edit) (Patch, error) {
	// A patch applies only if its context is exact, so it is drawn from contents that are not masked.
	before, err := source.Store.Contents(withoutEffect(edits))
	if err != nil {
		return Patch{}, err
	}
	after, err := source.Store.Contents(edits)
	if err != nil {
		return Patch{}, err
	}
	var text strings.Builder
	var withheld []string
	for _, path := range slices.Sorted(maps.Keys(after)) {
		hunks, err := diffFile(source, path, before[path], after[path])
		if err != nil {
			return Patch{}, fmt.Errorf("%s: %w", source.path(path), err)
		}
		if secret.Leaks(hunks, before[path]) || secret.Leaks(hunks, after[path]) {
			withheld = append(withheld, path)
		} else {
			text.WriteString(hunks)
		}
	}
	return Patch{Text: text.String(), Withheld: withheld}, nil
}

// withoutEffect returns edits of the same files that change nothing.
func withoutEffect(edits []parse.Edit) []parse.Edit {
	empty := make([]parse.Edit, len(edits))
	for i, edit := range edits {
		empty[i] = parse.Edit{Path: edit.Path}
	}
	return empty
}

func diffFile(source Source, path, before, after string) (string, error) {
	oldName := "/dev/null"
	if _, exists := source.Store.Original(path); exists {
		oldName = patchFileName("a/" + source.path(path))
	}
	newName := patchFileName("b/" + source.path(path))
	return udiff.ToUnified(oldName, newName, before, udiff.Lines(before, after), udiff.DefaultContextLines)
}

// patchFileName writes a path as Git does. A path with special characters is
// quoted, with octal escapes. Any other path with a space gets a tab after it.
func patchFileName(path string) string {
	isSpecial := func(r rune) bool { return r < ' ' || r == 0x7f || r == '"' || r == '\\' }
	if !strings.ContainsFunc(path, isSpecial) {
		if strings.Contains(path, " ") {
			return path + "\t"
		}
		return path
	}
	var escaped strings.Builder
	for _, c := range []byte(path) {
		if isSpecial(rune(c)) {
			fmt.Fprintf(&escaped, `\%03o`, c)
		} else {
			escaped.WriteByte(c)
		}
	}
	return `"` + escaped.String() + `"`
}
