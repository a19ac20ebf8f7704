package validate

import (
	"fmt"
	"time"

	"github.com/claude-memories/claude-memories/internal/gitlog"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/stale"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// History says which paths and names in a store's notes are gone from the project, and which commit removed each.
// It is opaque: the validate command gathers it from Git. The zero value says that nothing is gone.
type History = stale.Verdicts

// historyRules are the rules that read [Options.History].
var historyRules = []Rule{movedPath, removedPath, removedName}

// A staleMention is a place in a note that names something which is gone.
type staleMention struct {
	stale.Finding
	file *parse.File
}

var staleMentions = &analysis[map[stale.Kind][]staleMention]{compute: findStaleMentions}

func findStaleMentions(p *pass) map[stale.Kind][]staleMention {
	mentions := map[stale.Kind][]staleMention{}
	if p.options.History == nil {
		return mentions
	}
	// A dead link to a note has a rule of its own, and one finding is enough.
	type place struct {
		file  *parse.File
		start int
	}
	isDead := map[place]bool{}
	for _, link := range deadLinks.of(p) {
		isDead[place{file: link.file, start: link.reference.Target.Start}] = true
		isDead[place{file: link.file, start: link.reference.Label.Start}] = true
	}
	for _, file := range p.files {
		for _, finding := range stale.FindingsIn(file, *p.options.History) {
			if !isDead[place{file: file, start: finding.Span.Start}] {
				mentions[finding.Kind] = append(mentions[finding.Kind], staleMention{Finding: finding, file: file})
			}
		}
	}
	return mentions
}

// problem words a stale mention. Paths and subjects from Git have not passed through parse, so it masks their secrets.
func (m staleMention) problem(message, hint string) problem {
	return problem{
		file:    m.file,
		span:    m.Span,
		subject: m.Subject,
		message: secret.Hide(message),
		hint:    secret.Hide(hint),
	}
}

// describeCommit completes a sentence such as "pool.go was deleted", so that the reader can judge the finding.
func describeCommit(commit gitlog.Commit) string {
	const longestSubject = 72
	switch commit.Kind {
	case gitlog.Staged:
		return "in the staged change"
	case gitlog.Combined:
		return fmt.Sprintf("since %.7s", commit.ID)
	default:
		// Masking comes first, because a secret that is cut short is no longer recognised.
		subject := textfile.Shorten(secret.Hide(commit.Subject), longestSubject)
		return fmt.Sprintf(`in %.7s (%s, "%s")`, commit.ID, commit.Date.Format(time.DateOnly), subject)
	}
}
