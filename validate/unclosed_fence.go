package validate

import (
	"strings"

	"github.com/claude-memories/claude-memories/parse"
)

var unclosedFence = Rule{
	Code:     "UNCLOSED_FENCE",
	Severity: Warning,
	Summary:  "A code block is opened with a fence and never closed.",
	Doc: "Everything below the fence reads as code, including headings and entries. Links there still count " +
		"if their files exist, so those topics are not also reported as orphans. There is no fix, because only the " +
		"author knows where the code ends.",
	run: reportUnclosedFences,
}

func reportUnclosedFences(p *pass) {
	for _, file := range p.files {
		opening := parse.Span(file.Syntax().UnclosedFence)
		// Each side of a merge conflict may open the same fence, and MERGE_CONFLICT reports that.
		if !hasUnclosedFence(file) || isInConflict(file, opening.Start) {
			continue
		}
		hint := "add a closing fence after the last line of code"
		hasLanguage := strings.Trim(file.At(opening), "`~ \t>") != ""
		if !hasLanguage {
			// Such a fence may be meant to close a block. Then the fences above it were paired wrongly.
			hint += "; if this fence is meant to end a block, one above it is missing"
		}
		p.report(problem{
			file:    file,
			span:    opening,
			message: "this code fence is never closed, so the text below it reads as code",
			hint:    hint,
		})
	}
}

func hasUnclosedFence(file *parse.File) bool {
	opening := file.Syntax().UnclosedFence
	return opening.Start < opening.End
}
