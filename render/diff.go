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

// Diff draws edits as a patch. It has no "diff --git" lines, with which Git
// would take the paths to start at the repository's root.
func Diff(source Source, edits []parse.Edit) (Patch, error) {
	contents, err := source.Store.Contents(edits)
	if err != nil {
		return Patch{}, err
	}
	var (
		text     strings.Builder
		withheld []string
	)
	for _, path := range slices.Sorted(maps.Keys(contents)) {
		before, exists := source.Store.Original(path)
		from := "/dev/null"
		if exists {
			from = label("a/" + source.path(path))
		}
		hunks, err := udiff.ToUnified(from, label("b/"+source.path(path)), before, udiff.Lines(before, contents[path]), udiff.DefaultContextLines)
		switch {
		case err != nil:
			return Patch{}, fmt.Errorf("%s: %w", source.path(path), err)
		case secret.Leaks(hunks, before) || secret.Leaks(hunks, contents[path]):
			withheld = append(withheld, path)
		default:
			text.WriteString(hunks)
		}
	}
	return Patch{text.String(), withheld}, nil
}

// label writes a path as Git does: in C's quotes if it needs them, and with a tab after it if it has a space.
func label(path string) string {
	if strings.ContainsFunc(path, func(r rune) bool { return r < ' ' || r == 0x7f || r == '"' || r == '\\' }) {
		var quoted strings.Builder
		for i := range len(path) {
			if c := path[i]; c < ' ' || c == 0x7f || c == '"' || c == '\\' {
				fmt.Fprintf(&quoted, `\%03o`, c)
			} else {
				quoted.WriteByte(c)
			}
		}
		return `"` + quoted.String() + `"`
	}
	if strings.Contains(path, " ") {
		return path + "\t"
	}
	return path
}
