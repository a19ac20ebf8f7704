package validate

import (
	"fmt"

	"github.com/claude-memories/claude-memories/parse"
)

var unquotedFrontmatter = Rule{
	Code:     "UNQUOTED_FRONTMATTER",
	Severity: Note,
	Summary:  "A strict YAML parser would reject the frontmatter, although claude-memories can read it.",
	Doc: "The usual cause is an unquoted \": \" in a description, and the fix for that puts the value in " +
		"quotes.",
	run: reportUnquotedFrontmatter,
}

func reportUnquotedFrontmatter(p *pass) {
	for _, file := range p.files {
		for _, flaw := range flawsToReport(file) {
			found := problem{file: file, span: flaw.Span, subject: flaw.Key}
			switch flaw.Kind {
			case parse.NeedsQuotes:
				found.message = fmt.Sprintf("strict YAML rejects the %s as it is written", flaw.Key)
				found.hint = quoteHint
				found.fix = quoteValue(flaw)
			case parse.NotStrict:
				found.message = "strict YAML rejects this frontmatter"
				found.hint = "look for a repeated key, a tab, a line that is not indented, or no space after a colon"
			default:
				continue // Another rule reports this kind.
			}
			p.report(found)
		}
	}
}
