package transcript

import "strings"

// Typed returns what a person typed in a prompt, without the notices that an editor put before it.
// It reports false if nothing is left, or if a program wrote the prompt.
func Typed(prompt string) (string, bool) {
	text := trimLeadingNotices(prompt)
	isGenerated := generatedTag(text) != "" || strings.HasPrefix(text, "[Request interrupted by user")
	if text == "" || isGenerated {
		return "", false
	}
	return text, true
}

// typedText joins what a person typed in the blocks of a message.
func typedText(blocks []block) string {
	var texts []string
	for _, part := range blocks {
		text, isTyped := Typed(part.Text)
		if part.Type == "text" && isTyped {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

// trimLeadingNotices removes the elements, such as <ide_selection>, that can come before the typed text.
func trimLeadingNotices(text string) string {
	for {
		text = strings.TrimSpace(text)
		tag := generatedTag(text)
		if !strings.HasPrefix(tag, "ide_") && tag != "system-reminder" {
			return text
		}
		_, text, _ = strings.Cut(text, "</"+tag+">")
	}
}

// generatedTag returns the name of the tag that opens text, if a program wrote that tag, and otherwise "".
// Claude Code's tags have a hyphen or an underscore, as in <task-notification>. HTML that a person pastes rarely does.
func generatedTag(text string) string {
	rest, opensTag := strings.CutPrefix(text, "<")
	if !opensTag {
		return ""
	}
	afterName := strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz-_")
	name := strings.TrimSuffix(rest, afterName)
	nameEnds := strings.HasPrefix(afterName, ">") || strings.HasPrefix(afterName, " ")
	if !nameEnds || !strings.ContainsAny(strings.Trim(name, "-_"), "-_") {
		return ""
	}
	return name
}
