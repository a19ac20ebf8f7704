package validate

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

const ignoreMarker = "claude-memories:"

// A silence is a rule that a comment turns off on one line.
type silence struct {
	code Code
	line int
}

// frontmatterLine stands for every line of the frontmatter, where no comment can be written.
const frontmatterLine = 0

func (p *pass) isSilenced(file *parse.File, span parse.Span, line int) bool {
	silences, read := p.silenced[file]
	if !read {
		silences = silencesIn(file)
		p.silenced[file] = silences
	}
	return silences[silence{p.rule.Code, line}] || span.Start < file.Frontmatter.End && silences[silence{p.rule.Code, frontmatterLine}]
}

// silencesIn reads comments of the form <!-- claude-memories: ignore CODE, CODE -->.
func silencesIn(file *parse.File) map[silence]bool {
	if !strings.Contains(file.Text, ignoreMarker) {
		return nil
	}
	silences := map[silence]bool{}
	firstOfBody := len(file.Text) - len(strings.TrimLeft(file.Body(), " \t\n"))
	for _, comment := range scan(file).Comments {
		inner := strings.TrimSuffix(strings.TrimPrefix(comment.In(file.Text), "<!--"), "-->")
		directive, ours := strings.CutPrefix(strings.TrimSpace(inner), ignoreMarker)
		fields := strings.Fields(strings.ReplaceAll(directive, ",", " "))
		if !ours || len(fields) == 0 || fields[0] != "ignore" {
			continue
		}
		lines := []int{file.Position(comment.Start).Line, file.Position(comment.End).Line + 1}
		if comment.Start == firstOfBody {
			lines = append(lines, frontmatterLine)
		}
		for _, code := range fields[1:] {
			for _, line := range lines {
				silences[silence{Code(strings.ToUpper(code)), line}] = true
			}
		}
	}
	return silences
}

func scan(file *parse.File) markdown.Document {
	return markdown.Scan(file.Text, markdown.Options{Body: file.Frontmatter.End})
}
