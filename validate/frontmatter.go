package validate

import (
	"fmt"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/plainyaml"
	"github.com/claude-memories/claude-memories/parse"
)

var badFrontmatter = Rule{
	Code:     "BAD_FRONTMATTER",
	Severity: Warning,
	Summary:  "Frontmatter is never closed, cannot be read at all, has an unknown priority, or loses text at an unquoted \" #\".",
	Doc: "The topic still gets its entry, but other tools will misread it. YAML takes \" #\" for the start of a comment; " +
		"the fix for that quotes the value.",
	run: func(p *pass) { p.reportFlaws(Warning) },
}

var unquotedFrontmatter = Rule{
	Code:     "UNQUOTED_FRONTMATTER",
	Severity: Note,
	Summary:  "Strict YAML rejects the frontmatter, though it can be read.",
	Doc:      "Nearly always the cause is an unquoted \": \" in a description. The fix quotes the value.",
	run:      func(p *pass) { p.reportFlaws(Note) },
}

func (p *pass) reportFlaws(severity Severity) {
	for _, file := range p.files {
		if len(file.Frontmatter.Flaws) == 0 {
			continue
		}
		// A conflict in the frontmatter is the cause of its flaws.
		if conflicts := conflictsIn(file); len(conflicts) > 0 && (file.Frontmatter.End == 0 || conflicts[0].Start <= file.Frontmatter.End) {
			continue
		}
		for _, flaw := range file.Frontmatter.Flaws {
			if isNote := flaw.Kind == parse.NeedsQuotes || flaw.Kind == parse.NotStrict; isNote == (severity == Note) {
				p.report(describeFlaw(file, flaw))
			}
		}
	}
}

func describeFlaw(file *parse.File, flaw parse.Flaw) problem {
	found := problem{file: file, span: flaw.Span, subject: flaw.Key}
	switch flaw.Kind {
	case parse.Unclosed:
		found.message, found.hint = "the frontmatter is never closed", "add a line of --- after its last key, within 64 KiB"
	case parse.NotKeysAndValues:
		found.message, found.hint = "the frontmatter cannot be read", "write it as lines of key: value"
	case parse.UnknownPriority:
		found.message, found.hint = fmt.Sprintf("the priority %.40q is unknown, so it counts as domain", flaw.Value), "use core, domain or manual"
	case parse.NotStrict:
		found.message, found.hint = "strict YAML rejects this frontmatter", "look for a repeated key, a tab, a line that is not indented, or no space after a colon"
	case parse.CutAtHash, parse.NeedsQuotes:
		found.message = fmt.Sprintf("strict YAML rejects the %s as it is written", flaw.Key)
		if flaw.Kind == parse.CutAtHash {
			found.message = fmt.Sprintf(`YAML drops the %s from " #" on`, flaw.Key)
		}
		found.hint, found.fix = "put the value in double quotes", &replacement{flaw.Span, plainyaml.Quote(flaw.Value)}
	}
	return found
}

var duplicateID = Rule{
	Code:     "DUPLICATE_ID",
	Severity: Warning,
	Summary:  "Two topics declare the same id.",
	Doc:      "The kernel needs ids to be unique. `index` still writes a valid table, in which the later topic has another id.",
	run: func(p *pass) {
		owners := map[string]string{}
		for _, topic := range p.store.Topics {
			id := topic.Frontmatter.ID
			if owner, taken := owners[id]; taken {
				p.report(problem{
					file: topic.File, span: topic.Frontmatter.IDSpan, subject: id,
					message: fmt.Sprintf("%s has the id %.80q too", p.nameOf(owner), id),
					hint:    "give one of them another id",
				})
			} else if id != "" {
				owners[id] = topic.Path
			}
		}
	},
}

var badIDFormat = Rule{
	Code:     "BAD_ID_FORMAT",
	Severity: Warning,
	Summary:  "A declared id is not kebab case, or is longer than 60 characters.",
	Doc:      "The kernel complains of such an id. `index` still writes a valid table, with a corrected one.",
	run: func(p *pass) {
		for _, topic := range p.store.Topics {
			if id := topic.Frontmatter.ID; id != "" && !index.IsID(id) {
				p.report(problem{
					file: topic.File, span: topic.Frontmatter.IDSpan, subject: id,
					message: fmt.Sprintf("the id %.80q is not valid", id),
					hint:    "use at most 60 lower-case letters, digits and single hyphens, as in deploy-notes",
				})
			}
		}
	},
}
