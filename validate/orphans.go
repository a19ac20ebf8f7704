package validate

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

const orphanCode Code = "ORPHAN_TOPIC_FILE"

var orphanTopicFile = Rule{
	Code:     orphanCode,
	Severity: Warning,
	Summary:  "No chain of references reaches a topic from MEMORY.md.",
	Doc: "The agent will not know that the note exists. A file that a dead link was meant for is reported as that link, and not here. " +
		"The fix adds an entry in the store's own style, unless the topic repeats another or the entry would pass the load limit.",
	run: reportOrphans,
}

func reportOrphans(p *pass) {
	topics := p.store.Topics
	if len(topics) == 0 || topics[len(topics)-1].Reachable {
		return
	}
	renamed, subIndexOf := p.reachedOnceRetargeted(), p.listedByOrphans()
	index, load := memfile.NewIndex(p.store), p.loadBeforeAdding()
	for _, topic := range topics {
		if topic.Reachable || renamed[topic.Path] {
			continue
		}
		finding := p.report(problem{
			file: topic.File, span: topic.Line(0),
			message: p.nameOf(topic.Path) + " is not reachable from MEMORY.md",
			hint:    "add an entry to MEMORY.md, or move the file to archive/",
		})
		if finding == nil {
			continue
		}
		addition, err := index.Propose(entryFor(topic))
		lines, chars := load.Lines+strings.Count(addition.Text, "\n"), load.Chars+textfile.Units(addition.Text)
		if original, repeats := p.originals()[topic.Path]; repeats {
			finding.Hint = "it repeats " + p.nameOf(original) + ": merge the two"
		} else if lines > load.Limit.Lines || chars > load.Limit.Chars {
			finding.Hint = "MEMORY.md has no room for its entry: make some with claude-memories compact"
		} else if subIndex, listed := subIndexOf[topic.Path]; listed {
			finding.Hint = "it is listed in " + p.nameOf(subIndex) + ", which needs the entry"
		} else if err != nil {
			finding.Hint += " (no patch: MEMORY.md " + err.Error() + ")"
		} else {
			index.Accept(addition)
			finding.Fix, load.Lines, load.Chars = []parse.Edit{addition.Edit}, lines, chars
		}
	}
}

// loadBeforeAdding also counts the blank lines around a final comment, which are trimmed only while nothing follows them.
func (p *pass) loadBeforeAdding() parse.Load {
	const line = "\nx"
	memory := p.store.Memory
	text := memory.Text[:max(memory.Frontmatter.End, len(strings.TrimRight(memory.Text, " \t\n")))]
	load := memfile.MeasureDraft(p.store, text+line, p.options.Limit)
	load.Lines, load.Chars = load.Lines-1, load.Chars-len(line)
	return load
}

func entryFor(topic *parse.Topic) memfile.Entry {
	entry := memfile.Entry{Name: topic.Name, Description: topic.Description, Path: topic.Path, Type: topic.Type}
	if len(topic.Secrets) > 0 && strings.Contains(entry.Name+entry.Description, "****") {
		entry.Name, entry.Description = slashpath.Stem(topic.Path), ""
	}
	return entry
}

// listedByOrphans maps each entry of an orphaned sub-index to that file, whose own entry will reach them all.
func (p *pass) listedByOrphans() map[string]string {
	subIndexOf := map[string]string{}
	for _, topic := range p.store.Topics {
		if _, listed := subIndexOf[topic.Path]; !topic.Reachable && !listed && p.isSubIndex(topic.File) {
			for _, entry := range entriesOf(topic.File) {
				subIndexOf[entry.Path] = topic.Path
			}
		}
	}
	return subIndexOf
}

// reachedOnceRetargeted returns the topics that only wait for a dead link's fix.
func (p *pass) reachedOnceRetargeted() map[string]bool {
	reached := map[string]bool{}
	for pending := []*parse.File{p.store.Memory}; len(pending) > 0; pending = pending[1:] {
		for _, reference := range pending[0].References {
			if p.isDeadLink(pending[0], reference) {
				if len(reference.Candidates) == 0 {
					reference.Path, _ = p.renamedOrphan(reference)
				} else {
					reference.Path, _ = p.certainTarget(pending[0], reference)
				}
			}
			if topic := p.store.Topic(reference.Path); topic != nil && !reached[topic.Path] {
				reached[topic.Path] = true
				pending = append(pending, topic.File)
			}
		}
	}
	return reached
}
