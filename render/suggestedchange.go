package render

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/parse"
)

// editsOf returns those of the edits that change the file at path.
func editsOf(path string, edits []parse.Edit) []parse.Edit {
	return slices.DeleteFunc(slices.Clone(edits), func(edit parse.Edit) bool { return edit.Path != path })
}

// A changeJoiner turns a store's edits into suggested changes. It reads each file once, however many edits that has.
type changeJoiner struct {
	store *parse.Store
	files map[string]originalFile
}

// An originalFile is a file before any edit. Its two texts differ only where it holds a secret.
type originalFile struct {
	exact, masked string
}

func newChangeJoiner(store *parse.Store) changeJoiner {
	return changeJoiner{store: store, files: map[string]originalFile{}}
}

func (j changeJoiner) original(path string) originalFile {
	file, isKnown := j.files[path]
	if !isKnown {
		file.masked, _ = j.store.Original(path)
		contents, _ := j.store.Contents([]parse.Edit{{Path: path}}) // an edit that changes nothing cannot fail
		file.exact = contents[path]
		j.files[path] = file
	}
	return file
}

// join makes one edit of several in the same file, which reaches from the first to the last. A reviewer accepts one
// suggested change of a comment, so as separate ones they would be half applied.
//
// It reports false if the edits overlap, or if the text between them holds a secret.
func (j changeJoiner) join(edits []parse.Edit) (parse.Edit, bool) {
	edits = slices.SortedStableFunc(slices.Values(edits), func(a, b parse.Edit) int { return a.Start - b.Start })
	file := j.original(edits[0].Path)
	var text strings.Builder
	end := edits[0].Start
	for _, edit := range edits {
		isInOrder := end <= edit.Start && edit.End <= min(len(file.exact), len(file.masked))
		if !isInOrder || file.exact[end:edit.Start] != file.masked[end:edit.Start] {
			return parse.Edit{}, false
		}
		text.WriteString(file.masked[end:edit.Start])
		text.WriteString(edit.Text)
		end = edit.End
	}
	joined := parse.Edit{Path: edits[0].Path, Start: edits[0].Start, End: end, Text: text.String()}
	return withinLastLine(joined, file.masked), true
}

// withinLastLine rewrites an edit that reaches past a file's last line break, where there is no line to comment on.
// The new edit has the same effect, and leaves that line break alone.
func withinLastLine(edit parse.Edit, original string) parse.Edit {
	lineBreak := "\n"
	if strings.HasSuffix(original, "\r\n") {
		lineBreak = "\r\n"
	}
	if edit.End < len(original) || !strings.HasSuffix(original, lineBreak) {
		return edit
	}
	// An edit that adds or deletes whole lines takes the line break before them in place of the one after.
	addsOrDeletes := edit.Start == edit.End || edit.Text == ""
	if addsOrDeletes && strings.HasSuffix(original[:edit.Start], lineBreak) {
		edit.Start -= len(lineBreak)
		edit.Text = lineBreak + edit.Text
	}
	edit.End -= len(lineBreak)
	edit.Text = strings.TrimSuffix(edit.Text, lineBreak)
	return edit
}
