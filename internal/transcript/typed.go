package transcript

import "strings"

// typedText returns what a person typed in a message, without the text that Claude Code or an editor added.
func typedText(blocks []block) string {
	var typed []string
	for _, part := range blocks {
		if part.Type != "text" {
			continue
		}
		text := trimLeadingNotices(part.Text)
		isGenerated := generatedTag(text) != "" || strings.HasPrefix(text, "[Request interrupted by user")
		if text != "" && !isGenerated {
			typed = append(typed, text)
		}
	}
	return strings.Join(typed, "\n")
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
