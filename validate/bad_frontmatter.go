package validate

import (
	"fmt"

	"github.com/claude-memories/claude-memories/internal/plainyaml"
	"github.com/claude-memories/claude-memories/parse"
)

var badFrontmatter = Rule{
	Code:     "BAD_FRONTMATTER",
	Severity: Warning,
	Summary: "Frontmatter is never closed, cannot be read, has an unknown `priority`, or loses text at an " +
		"unquoted \" #\".",
	Doc: "The topic is still indexed, but other tools will misread it. YAML treats \" #\" as the start of a " +
		"comment, and the fix for that puts the value in quotes.",
	run: reportBadFrontmatter,
}

func reportBadFrontmatter(p *pass) {
	for _, file := range p.files {
		for _, flaw := range flawsToReport(file) {
			found := problem{file: file, span: flaw.Span, subject: flaw.Key}
			switch flaw.Kind {
			case parse.Unclosed:
				found.message = "the frontmatter is never closed"
				found.hint = "add a line of --- after its last key, within 64 KiB"
			case parse.NotKeysAndValues:
				found.message = "the frontmatter cannot be read"
				found.hint = "write it as lines of key: value"
			case parse.UnknownPriority:
				found.message = fmt.Sprintf("the priority %.40q is unknown, so it counts as domain", flaw.Value)
				found.hint = "use core, domain or manual"
			case parse.CutAtHash:
				found.message = fmt.Sprintf(`YAML drops the %s from " #" on`, flaw.Key)
				found.hint = quoteHint
				found.fix = quoteValue(flaw)
			default:
				continue // Another rule reports this kind.
			}
			p.report(found)
		}
	}
}

// flawsToReport returns the flaws in a file's frontmatter. It returns none if a merge conflict may have caused them,
// because MERGE_CONFLICT then names the real problem.
func flawsToReport(file *parse.File) []parse.Flaw {
	conflicts := file.Syntax().Conflicts
	if len(conflicts) == 0 {
		return file.Frontmatter.Flaws
	}
	hasNoEnd := file.Frontmatter.End == 0
	if hasNoEnd || conflicts[0].Start <= file.Frontmatter.End {
		return nil
	}
	return file.Frontmatter.Flaws
}

const quoteHint = "put the value in double quotes"

func quoteValue(flaw parse.Flaw) *replacement {
	return &replacement{span: flaw.Span, text: plainyaml.Quote(flaw.Value)}
}
