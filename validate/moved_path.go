package validate

import (
	"fmt"

	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/stale"
)

var movedPath = Rule{
	Code:     "MOVED_PATH",
	Severity: Warning,
	Summary:  "A note gives the old path of a file or folder that was renamed.",
	Doc: "The agent looks for the file where it no longer is. This rule asks Git, so it runs only with `--stale`, " +
		"`--since` or `--staged`. The fix writes the new path, if each rename kept at least 90% of the content.",
	run: reportMovedPaths,
}

func reportMovedPaths(p *pass) {
	for _, mention := range staleMentions.of(p)[stale.MovedPath] {
		message := fmt.Sprintf("%s was moved %s", mention.Subject, describeCommit(mention.Commit))
		hint := fmt.Sprintf("it seems to be %s now; check that the note is still true of it", mention.MovedTo)
		var fix *replacement
		if mention.Replacement != "" && len(secret.Find(mention.Replacement)) == 0 {
			hint = fmt.Sprintf("it is now %s", mention.MovedTo)
			fix = &replacement{span: mention.Fix, text: mention.Replacement}
		}
		found := mention.problem(message, hint)
		found.fix = fix
		p.report(found)
	}
}
