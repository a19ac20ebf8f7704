package validate

import (
	"path"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/parse"
)

// pathTo returns the path that the link should use for target. If target is in the folder that the link already
// names, the link keeps its own spelling of that folder.
func (l deadLink) pathTo(store *parse.Store, target string) string {
	if l.reference.Form == parse.MemLink {
		// Such a link is the topic's path from the store's folder, without its extension.
		return slashpath.Rel(store.Folder, strings.TrimSuffix(target, path.Ext(target)))
	}
	written := l.file.At(l.reference.Target)
	isSameFolder := path.Dir(target) == path.Dir(l.reference.Path)
	isPercentEncoded := strings.Contains(written, "%")
	if isSameFolder && !isPercentEncoded {
		folder := written[:strings.LastIndexAny(written, `/\`)+1]
		return folder + path.Base(target)
	}
	return slashpath.Rel(path.Dir(l.file.Path), target)
}

// retarget returns the fix that points the link at a new path.
func (l deadLink) retarget(newPath string) *replacement {
	destination := l.escape(newPath)

	label, changes := l.newLabel(newPath)
	if !changes {
		return &replacement{span: l.reference.Target, text: destination}
	}
	labelAndTarget := parse.Span{Start: l.reference.Label.Start, End: l.reference.Target.End}
	return &replacement{span: labelAndTarget, text: label + destination}
}

// escape makes a path safe to write in the link. Angle brackets and backticks protect most characters as they are.
func (l deadLink) escape(newPath string) string {
	before := l.file.Text[max(0, l.reference.Target.Start-1)]
	isEnclosed := before == '<' || before == '`' || l.reference.Form == parse.MemLink
	if isEnclosed && !strings.ContainsAny(newPath, "<>`#%\n") {
		return newPath
	}
	return memfile.LinkTarget(strings.ReplaceAll(newPath, `\`, "/"))
}

// newLabel handles an inline link whose text only names the missing file, as in [old.md](old.md). It returns the link
// from its text up to its target, with the new name in place of the old. It returns false for any other link.
func (l deadLink) newLabel(newPath string) (string, bool) {
	link := l.reference
	isInline := link.Form == parse.Link && link.Label.End <= link.Target.Start && link.Target.End <= link.Span.End
	if !isInline {
		return "", false
	}

	oldName := strings.Trim(l.file.At(link.Label), "`*")
	var newName string
	switch {
	case oldName == path.Base(link.Path):
		newName = path.Base(newPath)
	case oldName == slashpath.Stem(link.Path) && strings.ContainsAny(oldName, "-_"):
		// A stem without separators, such as "deploy", is an ordinary word and can stay.
		newName = slashpath.Stem(newPath)
	case path.Base(oldName) == path.Base(link.Path) || oldName == l.file.At(link.Target):
		newName = newPath
	default:
		return "", false
	}
	if markdown.Escape(newName) != newName {
		return "", false
	}
	return strings.Replace(l.file.Text[link.Label.Start:link.Target.Start], oldName, newName, 1), true
}
