package validate

import (
	"fmt"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/storefile"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

var topicTooLarge = Rule{
	Code:     "TOPIC_TOO_LARGE",
	Severity: Warning,
	Summary:  "A topic has more than 25,000 tokens, estimated at four characters each.",
	Doc: "Claude Code refuses to read a file of that size in one call, so the agent sees only the parts that " +
		"it thinks to ask for. Files that are meant to be searched are not reported: daily notes, archives and " +
		"generated stores. Nor are project documents that MEMORY.md links to.",
	run: reportLargeTopics,
}

// maxTopicTokens is the size above which Claude Code's Read tool refuses to return a whole file.
const maxTopicTokens = 25_000

func reportLargeTopics(p *pass) {
	for _, topic := range p.store.Topics {
		// A token is at least one byte, so most topics need no counting.
		if len(topic.Text) <= maxTopicTokens || !isMeantToBeReadWhole(p.store, topic) {
			continue
		}
		tokens := textfile.Tokens(topic.Text)
		if tokens <= maxTopicTokens {
			continue
		}
		p.report(problem{
			file: topic.File,
			span: topic.Line(0),
			message: fmt.Sprintf("%s has about %s tokens, and an agent may not read more than %s at once",
				p.nameOf(topic.Path), english.Number(tokens), english.Number(maxTopicTokens)),
			hint: "split it by subject, and move what is finished to archive/",
		})
	}
}

// isMeantToBeReadWhole is false for a file that an agent searches, and for a document of the project that MEMORY.md
// merely links to.
func isMeantToBeReadWhole(store *parse.Store, topic *parse.Topic) bool {
	isDailyNote := store.Layout.DailyNotes && storefile.IsDailyNote(topic.Path)
	if store.Layout.Generated || isDailyNote || isArchived(store, topic.Path) {
		return false
	}
	return isPlaceForNotes(store, topic.Path) && !storefile.IsProjectDocument(topic.Path)
}
