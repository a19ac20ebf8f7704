package validate

import (
	"fmt"
	"sort"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

var mergeConflict = Rule{
	Code:     "MERGE_CONFLICT",
	Severity: Error,
	Summary:  "A file has conflict markers outside a code fence.",
	Doc:      "The agent reads both sides as true.",
	run: func(p *pass) {
		for _, file := range p.files {
			for _, conflict := range conflictsIn(file) {
				p.report(problem{
					file: file, span: file.Line(conflict.Start),
					message: "a merge conflict is not resolved",
					hint:    "keep the right side, and remove the marker lines",
				})
			}
		}
	},
}

func conflictsIn(file *parse.File) []markdown.Span {
	return markdown.Conflicts(file.Text, file.Frontmatter.End)
}

// covers reports whether offset lies in one of the spans, which are in order.
func covers(spans []markdown.Span, offset int) bool {
	next := sort.Search(len(spans), func(i int) bool { return spans[i].End >= offset })
	return next < len(spans) && spans[next].Start <= offset
}

var secretRule = Rule{
	Code:     "SECRET",
	Severity: Error,
	Summary:  "A file holds a private key or an access token.",
	Doc: "Memory is sent to a model, and is often committed. A token is a whole word with the prefix and length that GitHub, GitLab, " +
		"AWS, Google, Slack, Stripe, npm, Anthropic or OpenAI gives one. Placeholders and plain hex do not count. " +
		"No output shows the value, and a patch that would is withheld.",
	run: func(p *pass) {
		for _, file := range p.files {
			for _, secret := range file.Secrets {
				article := "a "
				if strings.ContainsAny(secret.Kind[:1], "AOn") {
					article = "an "
				}
				p.report(problem{
					file: file, span: secret.Span, subject: fmt.Sprintf("%08x", secret.Digest),
					message: "this looks like " + article + secret.Kind,
					hint:    "revoke it, and note where it is kept in place of its value",
				})
			}
		}
	},
}

var unreadableFile = Rule{
	Code:     "UNREADABLE_FILE",
	Severity: Error,
	Summary:  "A topic is binary, too large, not a regular file, or a link out of the project.",
	Doc:      "It gets no entry in the index. The rest of the store is read as usual.",
	run: func(p *pass) {
		start := parse.Position{Line: 1, Column: 1, ByteColumn: 1}
		for _, file := range p.store.Unreadable {
			p.add("", Finding{
				Path: file.Path, Start: start, End: start,
				Message: p.nameOf(file.Path) + " " + file.Reason,
				Hint:    "move it out of the store, or keep its notes in a text file that can be read",
			})
		}
	},
}
