package validate

import (
	"fmt"

	"github.com/claude-memories/claude-memories/internal/superseded"
	"github.com/claude-memories/claude-memories/parse"
)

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
	queue := startingFiles(p.store)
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

// startingFiles returns the files that the agent finds without following a reference.
func startingFiles(store *parse.Store) []*parse.File {
	files := []*parse.File{store.Memory}
	for _, topic := range store.Topics {
		if topic.FoundByAgent {
			files = append(files, topic.File)
		}
	}
	return files
}

// orphanedSubIndexes maps each topic that an orphaned sub-index lists to the path of that sub-index. One entry for the
// sub-index makes them all reachable.
var orphanedSubIndexes = &analysis[map[string]string]{compute: findOrphanedSubIndexes}

func findOrphanedSubIndexes(p *pass) map[string]string {
	listedIn := map[string]string{}
	for _, topic := range p.store.Topics {
		// Of two sub-indexes that list each other, the first must still get an entry.
		_, isListed := listedIn[topic.Path]
		_, isRetired := retiredOrphans.of(p)[topic.Path]
		if topic.Reachable || isListed || isRetired || !subIndexes.of(p)[topic.File] {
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

// retiredOrphans maps each orphan that seems to have been taken out of use on purpose to a clause that says why.
var retiredOrphans = &analysis[map[string]string]{compute: findRetiredOrphans}

func findRetiredOrphans(p *pass) map[string]string {
	reasons := map[string]string{}
	var others []superseded.Note
	for _, topic := range p.store.Topics {
		if topic.Reachable {
			continue
		}
		frontmatter := topic.Text[:topic.Frontmatter.End]
		switch {
		case superseded.SaysOfItself(frontmatter, topic.Body()):
			reasons[topic.Path] = "it calls itself superseded"
		case isArchived(p.store, topic.Path):
			reasons[topic.Path] = "its folder suggests that it is out of use"
		default:
			others = append(others, superseded.Note{Path: topic.Path, Name: topic.Name})
		}
	}
	for orphan, line := range superseded.FindMentions(p.store.Memory.Text, others) {
		reasons[orphan] = fmt.Sprintf("line %d of %s calls it superseded", line, indexName(p.store))
	}
	return reasons
}
