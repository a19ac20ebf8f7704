package parse

import (
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/filetree"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/storefile"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
)

// The scanner finds pointers, which are pieces of text that may name a file.
// This file decides, from the files that exist, which of them are references.

const extension = ".md"

// resolved is a reference together with the file that it leads to.
type resolved struct {
	Reference
	node filetree.Node
}

// resolveReferences fills in a file's References. If visit is not nil, it is called with each one first.
func (r *reader) resolveReferences(file *File, visit func(resolved)) {
	pointers := file.Syntax().Pointers
	if len(pointers) == 0 {
		return
	}
	indentedLinesAreCode := !r.hasIndentedEntry(file)
	r.learnFolderAliases(file)
	file.References = make([]Reference, 0, len(pointers))
	lines := make([]Span, 0, len(pointers))
	for _, pointer := range pointers {
		if pointer.Indented && indentedLinesAreCode {
			pointer.Doubtful = true
		}
		target, isReference := r.resolve(file, pointer)
		if !isReference {
			continue
		}
		if visit != nil {
			visit(target)
		}
		known := r.files[target.node.RealPath]
		if known == r.Memory || known == file {
			continue // a link back to the index, or within the file, leads to no topic
		}
		if known != nil {
			target.Path = known.Path
		}
		file.References = append(file.References, target.Reference)
		lines = append(lines, Span(pointer.Line))
	}
	file.describeReferences(lines)
}

// hasIndentedEntry reports whether a link on an indented line leads to a file.
// That shows that the file's indented lines are entries with stray spaces, and not code.
func (r *reader) hasIndentedEntry(file *File) bool {
	return slices.ContainsFunc(file.Syntax().Pointers, func(pointer markdown.Pointer) bool {
		if !pointer.Indented {
			return false
		}
		target, _ := r.resolve(file, pointer)
		return target.Status == Found && target.Form != Mention
	})
}

// resolve follows one pointer, and reports whether it is a reference.
func (r *reader) resolve(file *File, pointer markdown.Pointer) (target resolved, isReference bool) {
	folder := slashpath.Dir(file.Path)
	if !pointer.Spaced.IsEmpty() {
		pointer = r.settleSpacedPath(file, pointer)
	}
	written, anchor := splitAnchor(pointer.Target.In(file.Text))
	switch {
	case pointer.Syntax == markdown.Wikilink:
		target, isReference = r.resolveWikilink(folder, strings.TrimSpace(written))
	case pointer.Quoted && r.isMemLink(written):
		written = strings.TrimPrefix(written, memLinkPrefix)
		pointer.Target.Start += len(memLinkPrefix)
		target, isReference = r.resolveMemLink(file, pointer, written)
	case isURL(written):
	case pointer.Syntax == markdown.Mention:
		target, isReference = r.resolveMention(folder, written)
	case pointer.Syntax == markdown.Link:
		target, isReference = r.resolveLink(file, pointer, written)
	default:
		target, isReference = r.resolveArrow(file, pointer, written)
	}
	if target.Form == Mention || target.Form == MemLink {
		pointer.Label = markdown.Span{}
	}
	// Frontmatter is data, in which brackets are often an example.
	countsOnlyIfFound := pointer.Doubtful || pointer.Span.Start < file.Frontmatter.End
	if countsOnlyIfFound && target.Status != Found {
		isReference = false
	}
	if !isReference {
		return resolved{}, false
	}

	target.Path, target.Anchor = target.node.Path, anchor
	target.Span, target.Label = Span(pointer.Span), Span(pointer.Label)
	target.Target = Span{Start: pointer.Target.Start, End: pointer.Target.Start + len(written)}
	if target.Status == Missing && target.Form != Wikilink {
		target.Candidates = r.candidatesFor(target.Path)
	}
	return target, true
}

// resolveLink follows a Markdown link.
func (r *reader) resolveLink(file *File, link markdown.Pointer, written string) (resolved, bool) {
	folder := slashpath.Dir(file.Path)
	if markdown.HasExtension(written) {
		target := r.locate(Link, folder, written)
		return target, target.Status == Found || !hasPlaceholder(written)
	}
	target, isReference := r.resolveWithoutExtension(Link, folder, written)
	if target.Status == Missing {
		return target, isReference && file == r.Memory && startsEntry(file, link)
	}
	return target, isReference
}

// resolveWithoutExtension follows a path that lacks ".md", and so may as well be that of a folder or a Makefile.
// It takes the path for that of a missing note only if it points at nothing in the store's folder.
func (r *reader) resolveWithoutExtension(form Form, folder, written string) (target resolved, isReference bool) {
	if written == "" {
		return resolved{}, false
	}
	asWritten := r.locate(form, folder, written)
	if asWritten.Status == Found && !asWritten.node.IsFolder() {
		return resolved{}, false
	}
	target = r.locate(form, folder, written+extension)
	if target.Status == Found {
		return target, true
	}
	isDead := asWritten.Status == Missing && target.Status == Missing && r.InFolder(target.node.Path)
	return target, isDead && !markdown.HasOtherExtension(written) && !isStandIn(written)
}

// startsEntry reports whether a link is the first thing in a list item or a table row, apart from decoration.
func startsEntry(file *File, link markdown.Pointer) bool {
	length := link.Span.Start - link.Line.Start
	if length <= 0 || length > longestEntry {
		return false
	}
	before := strings.TrimLeft(link.Line.In(file.Text)[:length], " \t>")
	isItemOrRow := markdown.ListMarker(before) > 0 || strings.HasPrefix(before, "|")
	return isItemOrRow && isDecoration(before[markdown.ContentStart(before):])
}

// isStandIn reports whether a link's target, which has no extension, is a placeholder or prose, and no file name.
func isStandIn(target string) bool {
	standIns := []string{"url", "link", "path", "file", "todo", "tbd"}
	return hasPlaceholder(target) || strings.Contains(target, " ") || slices.Contains(standIns, strings.ToLower(target))
}

// resolveArrow follows an arrow. If it does not look meant as an entry, it is read as a mention.
func (r *reader) resolveArrow(file *File, arrow markdown.Pointer, written string) (resolved, bool) {
	folder := slashpath.Dir(file.Path)
	if !markdown.HasExtension(written) {
		return r.resolveArrowWithoutExtension(file, written)
	}
	target := r.locate(Arrow, folder, written)
	if target.Status == Found || isArrowToFile(file.Text, arrow) {
		return target, true
	}
	return r.resolveMention(folder, written)
}

// resolveArrowWithoutExtension follows an arrow such as "→ `memory/deploy`". Only one in the index file can be dead.
func (r *reader) resolveArrowWithoutExtension(file *File, written string) (resolved, bool) {
	folder := slashpath.Dir(file.Path)
	if target, isReference := r.resolveMention(folder, written); isReference {
		target.Form = Arrow
		return target, true
	}
	writtenFolder, name := path.Split(written)
	if file != r.Memory || name == "" || !r.isStoreFolder(writtenFolder) {
		return resolved{}, false
	}
	return r.resolveWithoutExtension(Arrow, folder, written)
}

// settleSpacedPath decides whether "→ two words.md" is an arrow to that file, or mentions "words.md".
func (r *reader) settleSpacedPath(file *File, pointer markdown.Pointer) markdown.Pointer {
	if r.locate(Arrow, slashpath.Dir(file.Path), pointer.Spaced.In(file.Text)).Status == Found {
		pointer.Syntax, pointer.Span, pointer.Target = markdown.Arrow, pointer.Spaced, pointer.Spaced
	} else {
		pointer.Label = markdown.Span{}
	}
	return pointer
}

// isArrowToFile tells an arrow to a missing file from prose, such as "renamed `a.md` → `b.md`".
func isArrowToFile(text string, arrow markdown.Pointer) bool {
	target, label := arrow.Target.In(text), arrow.Label.In(text)
	firstWord, _, hasSpace := strings.Cut(target, " ")
	isCommand := hasSpace && !strings.ContainsAny(firstWord, `/\`) // as `cat notes.md` is
	looksLikePath := arrow.Quoted || strings.ContainsAny(target, `/\`)
	if hasPlaceholder(target) || isCommand || !looksLikePath {
		return false
	}
	// A label that ends in a file name tells of a renaming, unless it is a
	// name with a description, such as "Frontend — built with Next.js".
	_, description := splitName(textfile.Head(label, longestEntry), arrowSeparators...)
	isEntry := description != "" && !strings.HasSuffix(label, "`") && !markdown.HasExtension(label)
	return isEntry || !endsInFileName(label)
}

// endsInFileName reports whether the last word of text has a short extension in lower case.
func endsInFileName(text string) bool {
	const longestExtension = 4
	text = strings.TrimRight(text, "`*_\"') ")
	lastWord := text[strings.LastIndexByte(text, ' ')+1:]
	letters := strings.TrimPrefix(path.Ext(lastWord), ".")
	return letters != "" && len(letters) <= longestExtension && strings.Trim(letters, lowerCaseLetters) == ""
}

const lowerCaseLetters = "abcdefghijklmnopqrstuvwxyz"

// isNearby reports whether a file is close enough to the store for a passing mention to make it a topic.
func (r *reader) isNearby(file string) bool {
	if r.Folder == "" {
		return !storefile.IsProjectDocument(file)
	}
	return r.InFolder(file)
}

// namesTopic reports whether a code span or a link's target may name a topic although it lacks ".md".
func (r *reader) namesTopic(code string) bool {
	if r.isMemLink(code) {
		return true
	}
	if !strings.Contains(code, "/") {
		return r.names.hasStem(code)
	}
	folder, name := path.Split(code)
	isCommand := folder == "/" || folder == "./" // as `/deploy` and `./deploy` are
	if isCommand {
		return false
	}
	return r.names.hasStem(name) || r.isStoreFolder(folder)
}

// isStoreFolder reports whether a written folder, which ends in a slash, is the store's own.
func (r *reader) isStoreFolder(written string) bool {
	return r.Folder != "" && strings.TrimSuffix(written, "/") == r.Folder
}

// found returns a reference to the file at a path that is known to exist.
func (r *reader) found(form Form, file string) resolved {
	return resolved{Reference: Reference{Form: form, Status: Found}, node: r.tree.Find(file)}
}

// resolveMention follows a file name in running text. It is a reference only if the file exists.
func (r *reader) resolveMention(folder, written string) (resolved, bool) {
	written = strings.TrimPrefix(written, "@")
	if !markdown.HasExtension(written) {
		written += extension
	}
	if target := r.locate(Mention, folder, written); target.Status == Found {
		return target, target.node.IsFile() && r.isNearby(target.node.Path)
	}
	// "old/memory/deploy.md" means the store's deploy.md, but "docs/deploy.md" is another file.
	writtenFolder, name := path.Split(strings.ReplaceAll(written, `\`, "/"))
	if file, ok := r.names.onlyFileWith(slashpath.Stem(name)); ok {
		parent := path.Base(writtenFolder)
		if writtenFolder == "" || parent == claudecode.MemoryFolder || parent == path.Base(path.Dir(file)) {
			return r.found(Mention, file), true
		}
	}
	// Emphasis runs straight into a bare name, and so does a script that is written without spaces.
	bare := strings.TrimLeftFunc(written, func(c rune) bool { return c == '_' || words.IsUnspaced(string(c)) })
	if bare != written && markdown.HasExtension(bare) {
		return r.resolveMention(folder, bare)
	}
	return resolved{}, false
}
