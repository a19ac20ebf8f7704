package parse

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
)

// resolveAll decides which of a file's pointers are references. From a
// reachable file, it also reads the files that become topics by being referred to.
func (r *reader) resolveAll(file *File, reachable bool) error {
	if len(file.syntax.Pointers) == 0 {
		return nil
	}
	lines := make([]Span, 0, len(file.syntax.Pointers))
	file.References = make([]Reference, 0, len(file.syntax.Pointers))
	// Indented lines are a code block, unless one of them shows that they are entries with stray spaces.
	isCode := !slices.ContainsFunc(file.syntax.Pointers, func(pointer markdown.Pointer) bool {
		if !pointer.Indented {
			return false
		}
		reference, _, _ := r.resolve(file, pointer)
		return reference.Status == Found && reference.Form != Mention
	})
	for _, pointer := range file.syntax.Pointers {
		pointer.Doubtful = pointer.Doubtful || pointer.Indented && isCode
		reference, target, ok := r.resolve(file, pointer)
		if !ok {
			continue
		}
		if reference.Status == Found && r.files[target.realPath] == nil && !r.failed[target.path] && reachable && r.admits(file, target) {
			if err := r.readTopics([]node{target}); err != nil {
				return err
			}
		}
		if known := r.files[target.realPath]; known == r.Memory || known == file {
			continue
		} else if known != nil {
			reference.Path = known.Path
		}
		file.References, lines = append(file.References, reference), append(lines, Span(pointer.Line))
	}
	file.wordReferences(lines)
	return nil
}

// admits reports whether a reference from file makes target a topic.
func (r *reader) admits(file *File, target node) bool {
	return file == r.Memory || r.mayMention(target.path)
}

// mayMention reports whether a file is near enough for a passing reference to count.
func (r *reader) mayMention(file string) bool {
	return r.InFolder(file) || r.Folder == "" && !isProjectDocument(path.Base(file))
}

func (r *reader) resolve(file *File, pointer markdown.Pointer) (reference Reference, target node, ok bool) {
	if pointer.Spaced != (markdown.Span{}) {
		if _, status := r.locate(path.Dir(file.Path), pointer.Spaced.In(file.Text)); status == Found {
			pointer.Syntax, pointer.Span, pointer.Target = markdown.Arrow, pointer.Spaced, pointer.Spaced
		} else {
			pointer.Label = markdown.Span{}
		}
	}
	written, anchor := splitAnchor(pointer.Target.In(file.Text))
	reference = Reference{
		Anchor: anchor,
		Span:   Span(pointer.Span),
		Label:  Span(pointer.Label),
		Target: Span{pointer.Target.Start, pointer.Target.Start + len(written)},
	}
	folder := path.Dir(file.Path)
	switch {
	case pointer.Syntax == markdown.Wikilink:
		reference.Form = Wikilink
		target, reference.Status, ok = r.resolveWikilink(folder, strings.TrimSpace(written))
	case isURL(written), pointer.Syntax != markdown.Mention && !markdown.HasExtension(written):
	case pointer.Syntax == markdown.Mention:
		reference.Form, reference.Status = Mention, Found
		target, ok = r.resolveMention(folder, written)
	case pointer.Syntax == markdown.Link:
		reference.Form = Link
		target, reference.Status = r.locate(folder, written)
		ok = reference.Status == Found || !hasPlaceholder(written)
	default:
		reference.Form = Arrow
		target, reference.Status = r.locate(folder, written)
		if ok = reference.Status == Found || meansAFile(file.Text, pointer); !ok {
			pointer.Syntax, pointer.Label = markdown.Mention, markdown.Span{}
			return r.resolve(file, pointer)
		}
	}
	reference.Path = target.path
	if ok && reference.Status == Missing && reference.Form != Wikilink {
		reference.Candidates = r.candidates(target.path)
	}
	// Frontmatter is data, where brackets are often an example.
	doubtful := pointer.Doubtful || pointer.Span.Start < file.Frontmatter.End
	return reference, target, ok && (reference.Status == Found || !doubtful)
}

// meansAFile tells an arrow to a missing file from prose such as "renamed `a.md` → `b.md`".
func meansAFile(text string, arrow markdown.Pointer) bool {
	target := arrow.Target.In(text)
	// With a space, it is a command such as `cat notes.md`, unless a folder comes first.
	firstWord, _, spaced := strings.Cut(target, " ")
	if hasPlaceholder(target) || spaced && !strings.ContainsAny(firstWord, `/\`) {
		return false
	}
	// In "Frontend — built with Next.js", the last word is no file.
	label := arrow.Label.In(text)
	_, description := splitName(textfile.Head(label, longestEntry), arrowSeparators...)
	isEntry := description != "" && !strings.HasSuffix(label, "`") && !markdown.HasExtension(label)
	return (arrow.Quoted || strings.ContainsAny(target, `/\`)) && (isEntry || !endsInFileName(label))
}

func endsInFileName(text string) bool {
	text = strings.TrimRight(text, "`*_\"') ")
	extension := strings.TrimPrefix(path.Ext(text[strings.LastIndexByte(text, ' ')+1:]), ".")
	const longest = 4
	return extension != "" && len(extension) <= longest && strings.Trim(extension, "abcdefghijklmnopqrstuvwxyz") == ""
}

func (r *reader) resolveMention(folder, written string) (node, bool) {
	written = strings.TrimPrefix(written, "@")
	if !markdown.HasExtension(written) {
		written += ".md"
	}
	if found, status := r.locate(folder, written); status == Found {
		return found, found.err == nil && found.mode.IsRegular() && r.mayMention(found.path)
	}
	// "docs/deploy.md" is another file than the store's deploy.md; "old/memory/deploy.md" is not.
	within, name := path.Split(strings.ReplaceAll(written, `\`, "/"))
	if file, ok := r.names.unique(slashpath.Stem(name)); ok {
		parent := path.Base(within)
		if within == "" || parent == claudecode.MemoryFolder || parent == path.Base(path.Dir(file)) {
			return r.tree.find(file), true
		}
	}
	// Emphasis, and scripts without spaces, run straight into a bare name.
	if bare := strings.TrimLeftFunc(written, isGlued); bare != written && markdown.HasExtension(bare) {
		return r.resolveMention(folder, bare)
	}
	return node{}, false
}

func isGlued(r rune) bool {
	return r == '_' || words.IsUnspaced(string(r))
}

func (r *reader) resolveWikilink(folder, written string) (target node, status ReferenceStatus, ok bool) {
	name := written
	if markdown.HasExtension(name) {
		name = name[:len(name)-len(".md")]
	}
	if name == "" {
		return node{}, Missing, false
	}
	if found, status := r.locate(folder, name+".md"); status == Found && (r.mayMention(found.path) || found.path == r.Memory.Path) {
		return found, Found, true
	}
	if file, ok := r.names.forWikilink(name); ok {
		return r.tree.find(file), Found, true
	}
	// What is left may be an image, an array or a character class.
	isNote := strings.ContainsFunc(name, unicode.IsLetter) && !endsInFileName(name) && !hasPlaceholder(name) && name[0] != ':'
	return node{}, Missing, isNote
}

// retryWikilinks looks among the topics outside the store's folder, which are known only once all are read.
func (r *reader) retryWikilinks() {
	late := slices.DeleteFunc(slices.Clone(r.Topics), func(topic *Topic) bool { return r.InFolder(topic.Path) })
	if len(late) == 0 {
		return
	}
	files := make([]node, len(late))
	for i, topic := range late {
		files[i].path = topic.Path
	}
	names := newNames(files, nil)
	for _, topic := range late {
		names.addDeclared(topic.File)
	}
	for _, file := range r.files {
		for i := range file.References {
			if reference := &file.References[i]; reference.Form == Wikilink && reference.Status == Missing {
				if found, ok := names.forWikilink(file.At(reference.Target)); ok {
					reference.Status, reference.Path = Found, found
				}
			}
		}
	}
}

func (r *reader) candidates(missing string) []string {
	files := r.names.alike(missing)
	if isProjectDocument(path.Base(missing)) { // every folder has its own
		files = slices.DeleteFunc(files, func(file string) bool { return path.Dir(file) != path.Dir(missing) })
	}
	if r.InFolder(missing) {
		return files
	}
	// Outside the store's folder, only the missing file's neighbours are known.
	if folder := r.tree.find(path.Dir(missing)); folder.isFolder() {
		for _, name := range r.tree.list(folder.realPath).alike(path.Base(missing)) {
			files = append(files, join(folder.path, name))
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return file == r.Memory.Path })
}
