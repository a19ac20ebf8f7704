package validate

import (
	"cmp"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/nearest"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

var missingTopicFile = Rule{
	Code:     "MISSING_TOPIC_FILE",
	Severity: Error,
	Summary:  "A link or arrow in MEMORY.md names no file.",
	Doc: "The agent is told of a note that it cannot open. Letter case must match, on every system. " +
		"The fix retargets the reference if exactly one file differs from it only by case, separators, type prefix or folder. " +
		"A link's text changes too where it only names the file.",
	run: func(p *pass) { p.reportDeadLinks(p.files[:1]) },
}

var brokenTopicLink = Rule{
	Code:     "BROKEN_TOPIC_LINK",
	Severity: Warning,
	Summary:  "A topic's Markdown link names a file in the store's folder that is not there.",
	Doc:      "In a topic that is mostly entries, an arrow counts too. Links to the rest of the project are not checked. The fix is that of MISSING_TOPIC_FILE.",
	run:      func(p *pass) { p.reportDeadLinks(p.files[1:]) },
}

var danglingWikilink = Rule{
	Code:     "DANGLING_WIKILINK",
	Severity: Note,
	Summary:  "A wikilink resolves to nothing.",
	Doc:      "Often it marks a note that is still to be written. The hint suggests a near name.",
	run: func(p *pass) {
		for file, reference := range referencesIn(p.files) {
			if reference.Form != parse.Wikilink || reference.Status != parse.Missing {
				continue
			}
			name := file.At(reference.Target)
			hint := "write that note, or remove the brackets"
			if near, ok := p.nearTopic(name); ok {
				hint = fmt.Sprintf("did you mean [[%s]]?", slashpath.Stem(near))
			}
			p.report(problem{file: file, span: reference.Span, subject: name, message: fmt.Sprintf("[[%s]] names no topic", name), hint: hint})
		}
	},
}

var outsideProject = Rule{
	Code:     "OUTSIDE_PROJECT",
	Severity: Note,
	Summary:  "A reference leaves the project, so it was not followed.",
	Doc:      "Nothing outside the project is opened, because CI runs on strangers' branches. Such a file is neither checked nor indexed.",
	run: func(p *pass) {
		for file, reference := range referencesIn(p.files) {
			if reference.Status == parse.Outside && (file == p.store.Memory || reference.Form == parse.Link) {
				target := file.At(reference.Target)
				p.report(problem{
					file: file, span: reference.Target, subject: target,
					message: target + " is outside the project, so it was not followed",
					hint:    "move the file into the store to have it checked and indexed",
				})
			}
		}
	},
}

func (p *pass) isDeadLink(file *parse.File, reference parse.Reference) bool {
	if reference.Status != parse.Missing || reference.Form == parse.Wikilink {
		return false
	}
	// Where a store has no folder, the files beside MEMORY.md are the nearest thing to one.
	isNear := p.store.InFolder(reference.Path) || p.store.Folder == "" && path.Dir(reference.Path) == folderOf(p.store.Memory)
	return file == p.store.Memory || isNear && (reference.Form == parse.Link || reference.IsEntry && p.isSubIndex(file))
}

// isSubIndex reports whether a topic is mostly entries. Elsewhere, an arrow to no file is often prose.
func (p *pass) isSubIndex(file *parse.File) bool {
	if _, known := p.subIndexes[file]; !known {
		entries := len(entriesOf(file))
		p.subIndexes[file] = entries > 1 && entries*3 >= textfile.Lines(file.Body())
	}
	return p.subIndexes[file]
}

func entriesOf(file *parse.File) []parse.Reference {
	return slices.DeleteFunc(slices.Clone(file.References), func(r parse.Reference) bool { return !r.IsEntry })
}

func (p *pass) reportDeadLinks(files []*parse.File) {
	var reported map[parse.Span]bool // reference-style links share their definition's target
	var current *parse.File
	for file, reference := range referencesIn(files) {
		if !p.isDeadLink(file, reference) {
			continue
		}
		if file != current {
			current, reported = file, map[parse.Span]bool{}
		}
		if reported[reference.Target] {
			continue
		}
		reported[reference.Target] = true
		found := problem{
			file: file, span: reference.Target, subject: reference.Path,
			message: file.At(reference.Target) + " does not exist",
			hint:    "restore the file, or remove the reference",
		}
		if names := p.likelyTargets(file, reference); len(names) > 0 {
			found.hint = fmt.Sprintf("did you mean %s?", english.List(names, "or"))
		}
		if target, ok := p.certainTarget(file, reference); ok {
			found.fix = retarget(file, reference, target)
		}
		p.report(found)
	}
}

// certainTarget refuses a file of another memory type that has its own entry: the missing one was a second note.
func (p *pass) certainTarget(file *parse.File, reference parse.Reference) (string, bool) {
	if len(reference.Candidates) != 1 {
		return "", false
	}
	target := reference.Candidates[0]
	was, _ := slashpath.CutType(slashpath.Stem(reference.Path))
	is, _ := slashpath.CutType(slashpath.Stem(target))
	topic := p.store.Topic(target)
	isListed := file == p.store.Memory && reference.IsEntry && topic != nil && topic.Entry != nil && topic.Entry.IsEntry
	return target, was == is || !isListed
}

func (p *pass) likelyTargets(file *parse.File, reference parse.Reference) []string {
	targets := reference.Candidates
	if len(targets) == 0 {
		if near, ok := p.renamedOrphan(reference); ok {
			targets = []string{near}
		} else if near, ok := p.nearTopic(slashpath.Stem(reference.Path)); ok {
			targets = []string{near}
		}
	}
	names := make([]string, len(targets))
	for i, target := range targets {
		names[i] = pathFor(file, reference, target)
	}
	return names
}

// mostGuesses keeps a store full of dead links from costing links times topics.
const mostGuesses = 200

// renamedOrphan finds an orphan that calls itself by the name of the entry, or of the missing file.
func (p *pass) renamedOrphan(reference parse.Reference) (string, bool) {
	if p.orphanNamed == nil {
		p.orphanNamed = map[string]string{}
		for _, topic := range slices.Backward(p.store.Topics) {
			if !topic.Reachable {
				p.orphanNamed[slashpath.LooseKey(topic.Name)] = topic.Path
			}
		}
	}
	orphan := cmp.Or(p.orphanNamed[slashpath.LooseKey(reference.Name)], p.orphanNamed[slashpath.LooseKey(slashpath.Stem(reference.Path))])
	return orphan, orphan != ""
}

func (p *pass) nearTopic(stem string) (string, bool) {
	if p.guesses++; p.guesses > mostGuesses {
		return "", false
	}
	stems, paths := make([]string, len(p.store.Topics)), map[string]string{}
	for i, topic := range p.store.Topics {
		_, stems[i] = slashpath.CutType(slashpath.Stem(topic.Path))
		paths[stems[i]] = topic.Path
	}
	_, stem = slashpath.CutType(stem)
	near, ok := nearest.Name(stem, stems)
	return paths[near], ok
}

// pathFor returns the way to target, keeping the reference's own way to the folder where it can.
func pathFor(file *parse.File, reference parse.Reference, target string) string {
	if written := file.At(reference.Target); path.Dir(target) == path.Dir(reference.Path) && !strings.Contains(written, "%") {
		return written[:strings.LastIndexAny(written, `/\`)+1] + path.Base(target)
	}
	return slashpath.Rel(folderOf(file), target)
}

func retarget(file *parse.File, reference parse.Reference, target string) *replacement {
	plain := pathFor(file, reference, target)
	text, opener := plain, file.Text[max(0, reference.Target.Start-1)]
	if opener != '<' && opener != '`' || strings.ContainsAny(text, "<>`#%\n") {
		text = memfile.LinkTarget(strings.ReplaceAll(text, `\`, "/"))
	}
	if label, ok := relabel(file, reference, plain); ok {
		return &replacement{parse.Span{Start: reference.Label.Start, End: reference.Target.End}, label + text}
	}
	return &replacement{reference.Target, text}
}

// relabel returns an inline link up to its target, if its text would otherwise go on naming the missing file.
func relabel(file *parse.File, link parse.Reference, target string) (string, bool) {
	if link.Form != parse.Link || link.Target.Start < link.Label.End || link.Target.End > link.Span.End {
		return "", false
	}
	named := strings.Trim(file.At(link.Label), "`*")
	switch {
	case named == path.Base(link.Path):
		target = path.Base(target)
	case named == slashpath.Stem(link.Path) && strings.ContainsAny(named, "-_"):
		target = slashpath.Stem(target)
	case path.Base(named) != path.Base(link.Path) && named != file.At(link.Target):
		return "", false
	}
	return strings.Replace(file.Text[link.Label.Start:link.Target.Start], named, target, 1), markdown.Escape(target) == target
}

func referencesIn(files []*parse.File) iter.Seq2[*parse.File, parse.Reference] {
	return func(yield func(*parse.File, parse.Reference) bool) {
		for _, file := range files {
			for _, reference := range file.References {
				if !yield(file, reference) {
					return
				}
			}
		}
	}
}

func folderOf(file *parse.File) string {
	return path.Dir(file.Path)
}
