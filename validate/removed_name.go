package validate

import (
	"fmt"

	"github.com/claude-memories/claude-memories/internal/stale"
)

var removedName = Rule{
	Code:     "REMOVED_NAME",
	Severity: Note,
	Summary:  "A note names a function, type or variable that the change removes.",
	Doc: "The name is in a code span and has several words, as `warmPool` and `MAX_SIZE` do. A removed line declared " +
		"it, and only prose still has it. This rule reads each commit's patch, so it runs only with `--since` or " +
		"`--staged`. It is wrong too often to fail a check, but since you asked for it, it is listed without " +
		"`--notes`.",
	run: reportRemovedNames,
}

func reportRemovedNames(p *pass) {
	for _, mention := range staleMentions.of(p)[stale.RemovedName] {
		commit := describeCommit(mention.Commit)
		message := fmt.Sprintf("%s was removed from %s %s", mention.Subject, mention.OldPath, commit)
		hint := "no code has that name now; update the note, or say in it that this was removed"
		p.report(mention.problem(message, hint))
	}
}
