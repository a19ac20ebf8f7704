package rank

import (
	"strings"
	"unicode/utf8"
)

// separatePasted sorts a task's lines into what a person typed, and what is a log or code.
func separatePasted(task string) (typed, pasted string) {
	var typedLines, pastedLines strings.Builder
	for i, part := range strings.Split(task, "```") {
		if isFenced := i%2 == 1; isFenced {
			pastedLines.WriteString(part + "\n")
			continue
		}
		for paragraph := range strings.SplitSeq(part, "\n\n") {
			sortLines(paragraph, &typedLines, &pastedLines)
		}
	}
	// One dense line, such as "fix 1.20.5", is still what was typed.
	isOneLine := !strings.Contains(strings.TrimSpace(task), "\n")
	if isOneLine && strings.TrimSpace(typedLines.String()) == "" {
		return task, ""
	}
	return typedLines.String(), pastedLines.String()
}

func sortLines(paragraph string, typed, pasted *strings.Builder) {
	// People let a paragraph wrap by itself, so one with many lines is a paste after its first line.
	const maxTypedLines = 3
	lines := strings.Split(strings.Trim(paragraph, "\n"), "\n")
	for i, line := range lines {
		isBulletOrQuestion := strings.HasPrefix(line, "- ") || strings.HasSuffix(line, "?")
		isInsidePaste := len(lines) > maxTypedLines && i > 0 && !isBulletOrQuestion
		if isInsidePaste || looksPasted(line) {
			pasted.WriteString(line + "\n")
		} else {
			typed.WriteString(line + "\n")
		}
	}
}

// looksPasted reports whether a line is indented, or has more digits and symbols than prose does.
func looksPasted(line string) bool {
	const charactersPerSymbol = 8
	if strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t") {
		return true
	}
	symbols := 0
	for _, r := range line {
		if strings.ContainsRune(`0123456789{}[]()<>=;:/\_|$#@*"+`, r) {
			symbols++
		}
	}
	return symbols*charactersPerSymbol > utf8.RuneCountInString(line)
}
