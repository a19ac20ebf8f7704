package validate

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/parse"
)

var orphanTopicFile = Rule{
	Code:     "ORPHAN_TOPIC_FILE",
	Severity: Warning,
	Summary:  "MEMORY.md does not lead to a topic, either directly or through other topics.",
	Doc: "The agent does not know that the note exists. The fix adds an entry in the style of the existing " +
		"ones. There is no fix if the note repeats another, if its own text or MEMORY.md calls it superseded, if " +
		"it lies in a folder such as old/, or if the entry would bring MEMORY.md to 80% of the load limit. A " +
		"renamed note is reported once, as the dead link to its old name. Notes that the agent finds without an " +
		"entry, such as daily notes, are never orphans.",
	run: reportOrphans,
}

func reportOrphans(p *pass) {
	orphans := findOrphans(p)
	if len(orphans) == 0 {
		return
	}
	index := memfile.NewIndex(p.store)
	for _, topic := range orphans {
		found := problem{
			file:    topic.File,
			span:    topic.Line(0),
			message: p.nameOf(topic.Path) + " is not reachable from " + indexName(p.store),
			hint:    adviceAgainstEntry(p, topic),
		}
		if found.hint != "" {
			p.report(found)
			continue
		}

		found.hint = "add an entry to " + indexName(p.store) + ", or move the file to archive/"
		entry, err := index.Propose(entryFor(topic))
		if err != nil {
			found.hint = withoutPatch(found.hint, indexName(p.store)+" "+err.Error())
		} else {
			found.fix = &replacement{newEntry: &entry}
		}
		isFixOffered := p.report(found)
		if isFixOffered {
			index.Accept(entry)
		}
	}
}

// adviceAgainstEntry returns the hint for an orphan that should get no entry of its own, and "" for any other.
func adviceAgainstEntry(p *pass, topic *parse.Topic) string {
	reason, isRetired := retiredOrphans.of(p)[topic.Path]
	if isRetired {
		return reason + ": move it to archive/, or delete it"
	}
	original, isCopy := originalsOfCopies.of(p)[topic.Path]
	if isCopy {
		return "it repeats " + p.nameOf(original) + ": merge the two"
	}
	subIndex, isListed := orphanedSubIndexes.of(p)[topic.Path]
	if isListed {
		return "it is listed in " + p.nameOf(subIndex) + ", which needs the entry"
	}
	return ""
}

func entryFor(topic *parse.Topic) memfile.Entry {
	entry := memfile.Entry{Name: topic.Name, Description: topic.Description, Path: topic.Path, Type: topic.Type}
	quotesMaskedSecret := len(topic.Secrets) > 0 && strings.Contains(entry.Name+entry.Description, "****")
	if quotesMaskedSecret {
		entry.Name = slashpath.Stem(topic.Path)
		entry.Description = ""
	}
	return entry
}
