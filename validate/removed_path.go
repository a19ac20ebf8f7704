package validate

import (
	"fmt"

	"github.com/claude-memories/claude-memories/internal/stale"
)

var removedPath = Rule{
	Code:     "REMOVED_PATH",
	Severity: Warning,
	Summary:  "A note names a file or folder that Git once had, and that is gone.",
	Doc: "What the note says of it has probably stopped being true. This rule asks Git, so it runs only with " +
		"`--stale`, `--since` or `--staged`. It passes over logs, lines that speak of the past, and lines that were " +
		"written after the removal.",
	run: reportRemovedPaths,
}

func reportRemovedPaths(p *pass) {
	for _, mention := range staleMentions.of(p)[stale.RemovedPath] {
		commit := describeCommit(mention.Commit)
		message := fmt.Sprintf("%s was removed %s", mention.Subject, commit)
		hint := "update the note, or say in it that this was removed"
		if mention.MovedTo != "" {
			message = fmt.Sprintf("%s matches no path since a rename %s", mention.Subject, commit)
			hint = fmt.Sprintf("if the note means %s, that is now %s", mention.OldPath, mention.MovedTo)
		}
		p.report(mention.problem(message, hint))
	}
}
