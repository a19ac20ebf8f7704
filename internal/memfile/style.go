package memfile

import (
	"cmp"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// Entry is what one line of MEMORY.md says. Its text is plain.
type Entry struct {
	Name, Description string
	// Path is relative to the project.
	Path string
	Type string
}

// Style is how a MEMORY.md writes its entries.
type Style struct {
	form      parse.Form
	bullet    string
	separator string
	arrow     string
	// wrap is the emphasis around a name, and quote the backtick around a path.
	wrap, quote string
	// base is the folder from which paths are written, and prefix is "./" or nothing.
	base, prefix string
	// namesFiles is true where a link's text is its file's name.
	namesFiles bool
	// columns is empty unless the entries are the rows of a table.
	columns []column
}

// DefaultStyle is Claude Code's own, for a MEMORY.md in folder.
func DefaultStyle(folder string) Style {
	return Style{form: parse.Link, bullet: "- ", separator: " — ", arrow: "→", base: folder}
}

// StyleOf returns the style of the last entry in the store's commonest form.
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
		style.learnLine(file, *model)
		style.learnTarget(file, *model)
	}
	return style
}

func separatorOf(file *parse.File, entry parse.Reference) string {
	for _, separator := range [...]string{" — ", " – ", " -- ", " - ", ": ", "：", " → "} {
		if entry.Form == parse.Arrow && strings.Trim(separator, " —–-") == "" && strings.Contains(file.At(entry.Label), separator) ||
			entry.Form != parse.Arrow && strings.HasPrefix(strings.TrimLeft(file.Text[entry.Span.End:], "*"), separator) {
			return separator
		}
	}
	return ""
}

func (s *Style) learnLine(file *parse.File, model parse.Reference) {
	start := model.Span.Start
	if model.Form == parse.Arrow {
		start = model.Label.Start
		if strings.Contains(file.Text[model.Label.End:model.Span.Start], "->") {
			s.arrow = "->"
		}
		if strings.Trim(s.separator, " —–-") != "" {
			s.separator = " — "
		}
	}
	span := file.Line(start)
	line := strings.TrimLeft(file.At(span), " \t")
	s.form, s.bullet = model.Form, line[:markdown.ListMarker(line)]
	if strings.HasPrefix(line[len(s.bullet):], "**") {
		s.wrap = "**"
	}
	s.bullet = nextNumber(s.bullet)
	s.columns = columnsOf(file, span, start)
}

func (s *Style) learnTarget(file *parse.File, model parse.Reference) {
	written := file.At(model.Target)
	s.namesFiles = model.Form == parse.Link && markdown.HasExtension(file.At(model.Label))
	if strings.HasPrefix(file.At(model.Span), "`") {
		s.quote = "`"
	}
	if strings.HasPrefix(written, "./") {
		s.prefix = "./"
	}
	for _, base := range [...]string{s.base, path.Dir(s.base), "."} {
		if path.Join(base, written) == model.Path {
			s.base = base
			return
		}
	}
}

// AsListItem returns the style for an entry that stands outside any table.
func (s Style) AsListItem() Style {
	if s.columns != nil {
		s.columns, s.bullet = nil, "- "
	}
	return s
}

// Line returns the entry's line, without a line feed. Whatever its text holds, it refers to the one file.
func (s Style) Line(entry Entry) string {
	const longestName, longestDescription = 100, 150
	name := markdown.Escape(textfile.Shorten(textfile.OneLine(entry.Name), longestName))
	description := markdown.Escape(textfile.Shorten(textfile.OneLine(entry.Description), longestDescription))
	if s.form == parse.Wikilink || s.form == parse.Mention || s.namesFiles {
		description = cmp.Or(description, name) // the reference will not show it
	} else if strings.EqualFold(description, name) {
		description = ""
	}
	target := s.prefix + slashpath.Rel(s.base, entry.Path)
	if s.form == parse.Arrow && suitsArrow(name) && isSimplePath(target) {
		return s.bullet + joinIf(s.wrap+name+s.wrap, s.separator, description) + " " + s.arrow + " " + s.quote + target + s.quote
	}
	reference := s.wrap + s.reference(name, target) + s.wrap
	if s.columns != nil {
		return row(s.columns, cells{
			referenceColumn: reference, nameColumn: name, descriptionColumn: cmp.Or(description, name), typeColumn: markdown.Escape(textfile.OneLine(entry.Type)),
		})
	}
	line := s.bullet + joinIf(reference, s.separator, description)
	if strings.Contains(strings.ToLower(description), ".md") && (strings.Contains(description, "→") || strings.Contains(description, "->")) {
		line += "." // or its end could read as an arrow to another file
	}
	return line
}

func (s Style) reference(name, target string) string {
	switch {
	case s.form == parse.Wikilink && isSimplePath(target):
		return "[[" + strings.TrimSuffix(target, ".md") + "]]"
	case s.form == parse.Mention && isSimplePath(target) && !slashpath.Escapes(target):
		return s.quote + target + s.quote
	case s.namesFiles:
		name = markdown.Escape(path.Base(target))
	}
	return "[" + name + "](" + LinkTarget(target) + ")"
}

func joinIf(head, separator, tail string) string {
	if tail == "" {
		return head
	}
	return head + separator + tail
}

func suitsArrow(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	opensWell := unicode.IsLetter(first) || unicode.IsDigit(first) && markdown.ListMarker(name+" ") == 0
	return opensWell && !strings.Contains(strings.ToLower(name), ".md")
}

func isSimplePath(target string) bool {
	return !strings.ContainsFunc(target, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("_-./", r)
	})
}

// LinkTarget escapes what would end a link's target, or change its meaning.
func LinkTarget(file string) string {
	const hex = "0123456789ABCDEF"
	var target strings.Builder
	for i := range len(file) {
		if c := file[i]; c <= ' ' || strings.IndexByte("%()<>[]#?:`\"\\|", c) >= 0 {
			target.Write([]byte{'%', hex[c>>4], hex[c&0xf]})
		} else {
			target.WriteByte(c)
		}
	}
	return target.String()
}
