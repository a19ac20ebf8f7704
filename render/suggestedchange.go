package render

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/parse"
)

// editsOf returns those of the edits that change the file at path.
func editsOf(path string, edits []parse.Edit) []parse.Edit {
	return slices.DeleteFunc(slices.Clone(edits), func(edit parse.Edit) bool { return edit.Path != path })
}

// suggestedChange joins edits of one file into one, which reaches from the first to the last. A reviewer accepts one
// suggested change of a comment, so as separate ones they would be half applied.
//
// It reports false if there are no edits, if they overlap, or if the text between them holds a secret.
func suggestedChange(store *parse.Store, edits []parse.Edit) (parse.Edit, bool) {
	contents, err := store.Contents(edits)
	if len(edits) == 0 || err != nil {
		return parse.Edit{}, false
	}
	joined := edits[0]
	for _, edit := range edits {
		joined.Start = min(joined.Start, edit.Start)
		joined.End = max(joined.End, edit.End)
	}
	original, _ := store.Original(joined.Path)
	changed := contents[joined.Path]
	unchangedEnd := len(original) - joined.End
	joined.Text = changed[joined.Start : len(changed)-unchangedEnd]
	if secret.Leaks(joined.Text, changed) {
		return parse.Edit{}, false
	}
	return withinLastLine(joined, original), true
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
