package memfile

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/parse"
)

const (
	defaultBullet    = "- "
	defaultSeparator = " — "
)

// Style is how a MEMORY.md writes its entries.
type Style struct {
	form parse.Form
	// bullet is the list marker with its space, or empty.
	bullet string
	// separator stands between a name and its description.
	separator string
	// arrow is "→" or "->".
	arrow string
	// emphasis surrounds a name, and quote surrounds a path. Either may be empty.
	emphasis, quote string
	// base is the folder to which paths are relative, and prefix is the text before each of them:
	// nothing, "./", or the absolute path of that folder.
	base, prefix string
	// showsFileName is true where the text of a link is the name of its file.
	showsFileName bool
	// columns is empty unless the entries are the rows of a table.
	columns []column
}

// DefaultStyle is Claude Code's own style, for a MEMORY.md in folder.
func DefaultStyle(folder string) Style {
	return Style{form: parse.Link, bullet: defaultBullet, separator: defaultSeparator, arrow: "→", base: folder}
}

// StyleOf returns the style of a store. It copies the last entry that has the store's commonest form.
func StyleOf(store *parse.Store) Style {
	file := store.Memory
	style := DefaultStyle(path.Dir(file.Path))
	var model *parse.Reference
	counts := map[parse.Form]int{}
	for i, reference := range file.References {
		if !reference.IsEntry || reference.Status == parse.Outside || reference.Path == "" {
			continue
		}
		counts[reference.Form]++
		if model == nil || counts[reference.Form] >= counts[model.Form] {
			model = &file.References[i]
			style.separator = cmp.Or(separatorOf(file, reference), style.separator)
		}
	}
	if model != nil {
		style.copyLine(file, *model)
		style.copyTarget(file, *model)
	}
	return style
}

// AsListItem returns the style for an entry that stands outside any table or numbered list.
func (s Style) AsListItem() Style {
	if s.isTable() || isNumbered(s.bullet) {
		s.columns, s.bullet = nil, defaultBullet
	}
	return s
}

func (s Style) isTable() bool { return s.columns != nil }

// separatorOf returns what stands between an entry's name and its description, or "" if it has none.
func separatorOf(file *parse.File, entry parse.Reference) string {
	afterReference := strings.TrimLeft(file.Text[entry.Span.End:], "*")
	for _, separator := range [...]string{" — ", " – ", " -- ", " - ", ": ", "：", " → "} {
		isUsed := strings.HasPrefix(afterReference, separator)
		if entry.Form == parse.Arrow {
			// The name and the description both come before the arrow.
			isUsed = isDash(separator) && strings.Contains(file.At(entry.Label), separator)
		}
		if isUsed {
			return separator
		}
	}
	return ""
}

func isDash(separator string) bool { return strings.Trim(separator, " —–-") == "" }

// copyLine takes over the form, bullet, emphasis and columns of a model entry.
func (s *Style) copyLine(file *parse.File, model parse.Reference) {
	s.form = model.Form
	start := model.Span.Start
	if model.Form == parse.Arrow {
		start = model.Label.Start
		if strings.Contains(file.Text[model.Label.End:model.Span.Start], "->") {
			s.arrow = "->"
		}
		if !isDash(s.separator) {
			s.separator = defaultSeparator
		}
	}
	lineSpan := file.Line(start)
	line := strings.TrimLeft(file.At(lineSpan), " \t")
	markerEnd := markdown.ListMarker(line)
	s.bullet = nextBullet(line[:markerEnd])
	if strings.HasPrefix(line[markerEnd:], "**") {
		s.emphasis = "**"
	}
	s.columns = columnsOf(file, lineSpan, start)
}

// copyTarget takes over the way in which a model entry writes its path.
func (s *Style) copyTarget(file *parse.File, model parse.Reference) {
	written := file.At(model.Target)
	s.showsFileName = model.Form == parse.Link && markdown.HasExtension(file.At(model.Label))
	if strings.HasPrefix(file.At(model.Span), "`") {
		s.quote = "`"
	}
	if strings.HasPrefix(written, "./") {
		s.prefix = "./"
	}
	isAbsolute := strings.HasPrefix(written, "/") || strings.HasPrefix(written, "~/")
	folder, endsInPath := strings.CutSuffix(written, "/"+slashpath.Rel(s.base, model.Path))
	if isAbsolute && endsInPath && !strings.ContainsAny(folder, "()<>") {
		s.prefix = strings.ReplaceAll(folder, " ", "%20") + "/"
		return
	}
	for _, base := range [...]string{s.base, path.Dir(s.base), "."} {
		if path.Join(base, written) == model.Path {
			s.base = base
			return
		}
	}
}

func isNumbered(bullet string) bool { return nextBullet(bullet) != bullet }

// nextBullet returns the marker of the following item: "4. " after "3. ", and "- " after "- ".
func nextBullet(bullet string) string {
	digits := strings.TrimRight(bullet, ".) \t")
	number, err := strconv.Atoi(digits)
	if err != nil {
		return bullet
	}
	return strconv.Itoa(number+1) + bullet[len(digits):]
}
