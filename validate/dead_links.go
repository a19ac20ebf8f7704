package validate

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/storefile"
	"github.com/claude-memories/claude-memories/internal/superseded"
	"github.com/claude-memories/claude-memories/parse"
)

// A deadLink is a link, an arrow or a `mem:` link to a note that does not exist.
type deadLink struct {
	file      *parse.File
	reference *parse.Reference

	// likelyTargets are the files that the link may have been meant for.
	likelyTargets []string
	// isCertain is true if there is one likely target, and a fix can safely point the link at it.
	isCertain bool
}

// deadLinks lists the dead links of MEMORY.md, and then those of the topics.
var deadLinks = &analysis[[]deadLink]{compute: findDeadLinks}

func findDeadLinks(p *pass) []deadLink {
	type target struct {
		file *parse.File
		span parse.Span
	}
	var links []deadLink
	// Reference-style links that share a definition share its target, which is one problem.
	seen := map[target]bool{}
	for file, reference := range p.references() {
		written := target{file: file, span: reference.Target}
		if !isDeadLink(p, file, reference) || seen[written] {
			continue
		}
		seen[written] = true
		links = append(links, deadLink{
			file:          file,
			reference:     reference,
			likelyTargets: likelyTargets(p, reference),
			isCertain:     hasCertainTarget(p, file, reference),
		})
	}
	return links
}

func isDeadLink(p *pass, file *parse.File, reference *parse.Reference) bool {
	switch {
	case reference.Status != parse.Missing || reference.Form == parse.Wikilink:
		return false
	case file == p.store.Memory:
		return true
	case !isPlaceForNotes(p.store, reference.Path):
		return false
	case reference.Form == parse.Link || reference.Form == parse.MemLink:
		return true
	default:
		// Outside a list of entries, an arrow to a missing file is often prose, as in "renamed a.md → b.md".
		return reference.IsEntry && subIndexes.of(p)[file]
	}
}

// isPlaceForNotes reports whether a path lies in the store's folder, or beside MEMORY.md if the store has no folder.
func isPlaceForNotes(store *parse.Store, file string) bool {
	if store.Folder == "" {
		return path.Dir(file) == path.Dir(store.Memory.Path)
	}
	return store.InFolder(file)
}

// likelyTargets returns the files with nearly the missing file's name. If there are none, it looks for an orphan that
// still calls itself by the name of the entry or of the missing file, as a renamed file does.
func likelyTargets(p *pass, reference *parse.Reference) []string {
	if len(reference.Candidates) > 0 {
		return reference.Candidates
	}
	orphans := orphansByName.of(p)
	renamed := cmp.Or(
		orphans[slashpath.LooseKey(reference.Name)],
		orphans[slashpath.LooseKey(slashpath.Stem(reference.Path))],
	)
	if renamed == "" {
		return nil
	}
	return []string{renamed}
}

// orphansByName maps the loose key of a topic's name to the path of the first orphan that has that name.
var orphansByName = &analysis[map[string]string]{compute: findOrphansByName}

func findOrphansByName(p *pass) map[string]string {
	orphans := map[string]string{}
	for _, topic := range slices.Backward(p.store.Topics) {
		if !topic.Reachable {
			orphans[slashpath.LooseKey(topic.Name)] = topic.Path
		}
	}
	return orphans
}

// hasCertainTarget reports whether exactly one file can be the missing one under a new name.
func hasCertainTarget(p *pass, file *parse.File, reference *parse.Reference) bool {
	if len(reference.Candidates) != 1 {
		return false
	}
	target := reference.Candidates[0]
	if wasArchived(reference, target) {
		return false
	}
	oldType, _ := storefile.CutType(slashpath.Stem(reference.Path))
	newType, _ := storefile.CutType(slashpath.Stem(target))
	if oldType == newType {
		return true
	}
	// A missing docs/design.md is a document of the project, and has nothing to do with the note feedback_design.md.
	isInOtherFolder := path.Dir(reference.Path) != path.Dir(target)
	if isInOtherFolder && !isPlaceForNotes(p.store, reference.Path) {
		return false
	}
	if file != p.store.Memory || !reference.IsEntry {
		return true
	}
	// If MEMORY.md has entries for both feedback_tests.md and project_tests.md, they were two different notes.
	topic := p.store.Topic(target)
	hasOwnEntry := topic != nil && topic.Entry != nil && topic.Entry.IsEntry
	return !hasOwnEntry
}

// wasArchived reports whether a missing note turned up in a folder such as archive/. Its owner took it out of use on
// purpose, and a link to its new place would put it back into use.
func wasArchived(reference *parse.Reference, target string) bool {
	return superseded.IsArchived(slashpath.Rel(path.Dir(reference.Path), target))
}

// isArchived reports whether a file lies in a folder of the store such as archive/.
func isArchived(store *parse.Store, file string) bool {
	storeFolder := cmp.Or(store.Folder, path.Dir(store.Memory.Path))
	return superseded.IsArchived(slashpath.Rel(storeFolder, file))
}

// describeDeadLink words the problem for MISSING_TOPIC_FILE and BROKEN_TOPIC_LINK.
func describeDeadLink(p *pass, link deadLink) problem {
	found := problem{
		file:    link.file,
		span:    link.reference.Target,
		subject: link.reference.Path,
		message: link.file.At(link.reference.Target) + " does not exist",
		hint:    deadLinkHint(p, link),
	}
	if link.isCertain {
		found.fix = link.retarget(link.pathTo(p.store, link.likelyTargets[0]))
	}
	return found
}

func deadLinkHint(p *pass, link deadLink) string {
	targets := link.likelyTargets
	if len(targets) == 1 && wasArchived(link.reference, targets[0]) {
		return fmt.Sprintf("it was moved to %s: remove the reference, or move the note back if it still applies",
			p.nameOf(targets[0]))
	}
	if len(targets) == 0 {
		similar := similarTopics.of(p)[slashpath.Stem(link.reference.Path)]
		if similar == "" {
			return "restore the file, or remove the reference"
		}
		targets = []string{similar}
	}
	names := make([]string, len(targets))
	for i, target := range targets {
		names[i] = link.pathTo(p.store, target)
	}
	return fmt.Sprintf("did you mean %s?", english.List(names, "or"))
}
