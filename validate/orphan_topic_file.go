package validate

import "github.com/claude-memories/claude-memories/parse"

var orphanTopicFile = Rule{
	Code:     "ORPHAN_TOPIC_FILE",
	Severity: Warning,
	Summary:  "No chain of references reaches a topic from MEMORY.md.",
	Doc: "The agent will not know that the note exists. A file that a dead link was meant for is reported as that " +
		"link, and not here. The fix adds an entry in the store's own style, unless the topic repeats another or " +
		"the entry would pass the load limit.",
	run: reportOrphans,
}

func reportOrphans(p *pass) {
	orphans := findOrphans(p)
	if len(orphans) == 0 {
		return
	}
	entries := newEntryWriter(p)
	for _, topic := range orphans {
		found := problem{
			file:    topic.File,
			span:    topic.Line(0),
			message: p.nameOf(topic.Path) + " is not reachable from MEMORY.md",
			hint:    "add an entry to MEMORY.md, or move the file to archive/",
		}
		entry, err := entries.propose(topic)
		original, isCopy := originalsOfCopies.of(p)[topic.Path]
		subIndex, isListed := orphanedSubIndexes.of(p)[topic.Path]
		switch {
		case isCopy:
			found.hint = "it repeats " + p.nameOf(original) + ": merge the two"
		case !entries.hasRoomFor(entry):
			found.hint = "MEMORY.md has no room for its entry: make some with claude-memories compact"
		case isListed:
			found.hint = "it is listed in " + p.nameOf(subIndex) + ", which needs the entry"
		case err != nil:
			found.hint += " (no patch: MEMORY.md " + err.Error() + ")"
		default:
			found.fix = &replacement{edit: &entry.Edit}
		}

		// A silenced finding adds no entry, so it must not use up the room.
		isReported := p.report(found)
		if isReported && found.fix != nil {
			entries.accept(entry)
		}
	}
}

// findOrphans returns the unreachable topics, except those that mending a dead link would make reachable.
func findOrphans(p *pass) []*parse.Topic {
	var orphans []*parse.Topic
	for _, topic := range p.store.Topics {
		if !topic.Reachable && !reachableOnceMended.of(p)[topic.Path] {
			orphans = append(orphans, topic)
		}
	}
	return orphans
}

// reachableOnceMended is the set of topics that MEMORY.md would reach if each dead link led to the file that it was
// meant for.
var reachableOnceMended = &analysis[map[string]bool]{compute: findReachableOnceMended}

func findReachableOnceMended(p *pass) map[string]bool {
	meantFor := map[*parse.Reference]string{}
	for _, link := range deadLinks.of(p) {
		if len(link.likelyTargets) == 1 {
			meantFor[link.reference] = link.likelyTargets[0]
		}
	}

	reached := map[string]bool{}
	queue := []*parse.File{p.store.Memory}
	for len(queue) > 0 {
		file := queue[0]
		queue = queue[1:]
		for i := range file.References {
			target, isDead := meantFor[&file.References[i]]
			if !isDead {
				target = file.References[i].Path
			}
			topic := p.store.Topic(target)
			if topic != nil && !reached[topic.Path] {
				reached[topic.Path] = true
				queue = append(queue, topic.File)
			}
		}
	}
	return reached
}

// orphanedSubIndexes maps each topic that an orphaned sub-index lists to the path of that sub-index. One entry for the
// sub-index makes them all reachable.
var orphanedSubIndexes = &analysis[map[string]string]{compute: findOrphanedSubIndexes}

func findOrphanedSubIndexes(p *pass) map[string]string {
	listedIn := map[string]string{}
	for _, topic := range p.store.Topics {
		// Of two sub-indexes that list each other, the first must still get an entry.
		_, isListed := listedIn[topic.Path]
		if topic.Reachable || isListed || !subIndexes.of(p)[topic.File] {
			continue
		}
		for _, reference := range topic.References {
			if reference.IsEntry {
				listedIn[reference.Path] = topic.Path
			}
		}
	}
	return listedIn
}
