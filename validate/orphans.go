package validate

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// OrphanCode is the code of the rule that reports orphans, which a report may want to gather.
const OrphanCode Code = "ORPHAN_TOPIC_FILE"

var orphanTopicFile = Rule{
	Code:     OrphanCode,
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
	renamed := p.reachedOnceRetargeted()
	index, load := memfile.NewIndex(p.store), p.store.Load(p.options.Limit)
	for _, topic := range topics {
		if topic.Reachable || renamed[topic.Path] {
			continue
		}
		finding := p.report(problem{
			file: topic.File, span: topic.Line(0),
			message: p.nameOf(topic.Path) + " is not reachable from MEMORY.md",
			hint:    "add an entry for it to MEMORY.md, or move it to archive/",
		})
		if finding == nil {
			continue
		}
		addition, err := index.Propose(memfile.Entry{Name: topic.Name, Description: topic.Description, Path: topic.Path, Type: topic.Type})
		lines, chars := load.Lines+strings.Count(addition.Text, "\n"), load.Chars+textfile.Units(addition.Text)
		if original, repeats := p.originals()[topic.Path]; repeats {
			finding.Hint = "it repeats " + p.nameOf(original) + ": merge the two"
		} else if lines > load.Limit.Lines || chars > load.Limit.Chars {
			finding.Hint = "MEMORY.md has no room for its entry: make some with claude-memories compact"
		} else if err == nil {
			index.Accept(addition)
			finding.Fix, load.Lines, load.Chars = []parse.Edit{addition.Edit}, lines, chars
		}
	}
}

// reachedOnceRetargeted returns the topics that only wait for a dead link's fix.
func (p *pass) reachedOnceRetargeted() map[string]bool {
	reached := map[string]bool{}
	for pending := []*parse.File{p.store.Memory}; len(pending) > 0; pending = pending[1:] {
		for _, reference := range pending[0].References {
			if len(reference.Candidates) == 1 && p.isDeadLink(pending[0], reference) {
				reference.Path = reference.Candidates[0]
			}
			if topic := p.store.Topic(reference.Path); topic != nil && !reached[topic.Path] {
				reached[topic.Path] = true
				pending = append(pending, topic.File)
			}
		}
	}
	return reached
}
