package route

import (
	"strings"
	"unicode/utf8"
)

// separatePasted sorts a task's paragraphs into what a person typed, and logs or code.
func separatePasted(task string) (typed, pasted string) {
	var prose, rest strings.Builder
	for i, part := range strings.Split(task, "```") {
		if isFenced := i%2 == 1; isFenced {
			rest.WriteString(part + "\n")
			continue
		}
		for paragraph := range strings.SplitSeq(part, "\n\n") {
			lines := strings.Split(strings.Trim(paragraph, "\n"), "\n")
			// People let a paragraph wrap by itself, so the middle of one with many lines is pasted.
			isBlock := len(lines) > 3
			for at, line := range lines {
				if looksPasted(line) || isBlock && at > 0 && !strings.HasPrefix(line, "- ") && !strings.HasSuffix(line, "?") {
					rest.WriteString(line + "\n")
				} else {
					prose.WriteString(line + "\n")
				}
			}
		}
	}
	// One dense line, such as "fix 1.20.5", is still what was typed.
	if strings.TrimSpace(prose.String()) == "" && !strings.Contains(strings.TrimSpace(task), "\n") {
		return task, ""
	}
	return prose.String(), rest.String()
}

// looksPasted reports whether a line is indented, or denser with digits and symbols than prose is.
func looksPasted(line string) bool {
	const charactersPerSymbol = 8
	if strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t") {
		return true
	}
	symbols := 0
	for _, r := range line {
		if '0' <= r && r <= '9' || strings.ContainsRune(`{}[]()<>=;:/\_|$#@*"+`, r) {
			symbols++
		}
	}
	return symbols*charactersPerSymbol > utf8.RuneCountInString(line)
}
