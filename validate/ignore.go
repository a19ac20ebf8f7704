package validate

import (
	"strings"

	"github.com/claude-memories/claude-memories/parse"
)

// ignoredLines is the set of rules and lines that a file's ignore comments cover.
type ignoredLines map[ruleAtLine]bool

type ruleAtLine struct {
	code Code
	line int
}

// anyFrontmatterLine is the line number that stands for the whole frontmatter, where no comment can be written.
const anyFrontmatterLine = 0

// covers reports whether a rule is turned off at an offset in the file.
func (ignored ignoredLines) covers(code Code, file *parse.File, offset int) bool {
	if offset < file.Frontmatter.End && ignored[ruleAtLine{code: code, line: anyFrontmatterLine}] {
		return true
	}
	return ignored[ruleAtLine{code: code, line: file.Position(offset).Line}]
}

// readIgnoreComments finds the lines that a file's ignore comments cover. A comment covers the line on which it
// starts and the line after its end. As the first thing in the body, it covers the frontmatter too.
func readIgnoreComments(file *parse.File) ignoredLines {
	ignored := ignoredLines{}
	bodyStart := firstTextOfBody(file)
	for _, comment := range file.Syntax().Comments {
		for _, code := range ignoredCodes(comment.In(file.Text)) {
			ignored[ruleAtLine{code: code, line: file.Position(comment.Start).Line}] = true
			ignored[ruleAtLine{code: code, line: file.Position(comment.End).Line + 1}] = true
			if comment.Start == bodyStart {
				ignored[ruleAtLine{code: code, line: anyFrontmatterLine}] = true
			}
		}
	}
	return ignored
}

// ignoredCodes returns the codes in a comment of the form <!-- claude-memories: ignore CODE, CODE -->,
// and nil for any other comment.
func ignoredCodes(comment string) []Code {
	content := strings.TrimSuffix(strings.TrimPrefix(comment, "<!--"), "-->")
	directive, isDirective := strings.CutPrefix(strings.TrimSpace(content), "claude-memories:")
	if !isDirective {
		return nil
	}
	fields := strings.Fields(strings.ReplaceAll(directive, ",", " "))
	if len(fields) == 0 || fields[0] != "ignore" {
		return nil
	}
	var codes []Code
	for _, field := range fields[1:] {
		codes = append(codes, Code(strings.ToUpper(field)))
	}
	return codes
}

// firstTextOfBody returns the offset of the first character after the frontmatter that is not blank.
func firstTextOfBody(file *parse.File) int {
	return len(file.Text) - len(strings.TrimLeft(file.Body(), " \t\n"))
}
