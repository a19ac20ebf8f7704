package superseded

import (
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// A notice that a whole note no longer applies stands at its top. Further down, the same words are about one part.
const (
	openingLines = 5
	openingBytes = 4 << 10
)

// SaysOfItself reports whether a note says that it no longer applies. It takes the note's frontmatter as it is
// written, and its body.
func SaysOfItself(frontmatter, body string) bool {
	for line := range strings.Lines(frontmatter) {
		if isNoticeInFrontmatter(line) {
			return true
		}
	}
	linesRead := 0
	for line := range strings.Lines(textfile.Head(body, openingBytes)) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		isTitle := linesRead == 0 && strings.HasPrefix(line, "#")
		if isTitle && hasNotice(line) {
			return true
		}
		if startsWithNotice(line) {
			return true
		}
		linesRead++
		if linesRead == openingLines {
			break
		}
	}
	return false
}

func isNoticeInFrontmatter(line string) bool {
	key, value, _ := strings.Cut(line, ":")
	keyWords := lowerWordsOf(key)
	if len(keyWords) == 0 {
		return false
	}
	switch strings.Join(keyWords, "") {
	case "name", "title", "description", "status", "state":
		return hasNotice(value)
	case "tags":
		// Any other marker may be the note's subject, as in "tags: [deprecated, flags]".
		return slices.Contains(lowerWordsOf(value), "superseded")
	case "supersededby", "replacedby":
		return !isEmptyOrFalse(value)
	default:
		return len(keyWords) == 1 && isMarker(keyWords[0]) && !isEmptyOrFalse(value)
	}
}

func isEmptyOrFalse(value string) bool {
	return slices.Contains([]string{"", "false", "no", "null", "none"}, strings.Join(lowerWordsOf(value), " "))
}

// hasNotice reports whether any clause of a name or a title is a notice, as in "Rollout plan (superseded)".
func hasNotice(text string) bool {
	return slices.ContainsFunc(clausesOf(text), isNotice)
}

// startsWithNotice reports whether a line of the body opens with a notice, perhaps after a label such as "Status:".
// A notice later in the line is about something else, as in "The v1 API: deprecated".
func startsWithNotice(line string) bool {
	isLeadIn := func(word string) bool {
		labels := []string{"status", "note", "update", "warning", "caution", "important"}
		return startsWithDigit(word) || slices.Contains(labels, word)
	}
	for _, clause := range clausesOf(line) {
		if isNotice(clause) {
			return true
		}
		for _, word := range lowerWordsOf(clause) {
			if !isLeadIn(word) {
				return false
			}
		}
	}
	return false
}

func clausesOf(text string) []string {
	text = strings.ReplaceAll(withPlainMarkers(text), " - ", ":")
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(":;,.()[]*|—–：，。（）【】", r) })
}

// isNotice accepts "Superseded by the new plan" and "This note is obsolete". It rejects a clause in which the marker
// describes something else, such as "Deprecated flags" or "Replaced the queue".
func isNotice(clause string) bool {
	words := wordsOf(clause)
	position := slices.IndexFunc(words, func(word string) bool { return isMarker(strings.ToLower(word)) })
	if position < 0 || !meansTheNote(words[:position], words[position]) {
		return false
	}
	words = words[position:]
	if len(words) == 1 {
		return true
	}
	marker, rest := words[0], strings.ToLower(strings.Join(words[1:], " "))
	switch {
	case strings.HasPrefix(rest, "in part"):
		return false
	case isInCapitals(marker):
		return true
	default:
		next := strings.ToLower(words[1])
		connectives := []string{"by", "on", "in", "as", "since", "after", "and", "see", "por", "par"}
		return startsWithDigit(next) || slices.Contains(connectives, next)
	}
}

// meansTheNote reports whether the words before a marker stand for the note itself, as "This plan is now" does.
func meansTheNote(subject []string, marker string) bool {
	fillers := []string{"this", "is", "was", "has", "been", "now", "fully", "below", "here"}
	nouns := []string{
		"note", "file", "memory", "plan", "document", "doc", "entry", "approach", "decision", "rule",
		"design", "proposal",
	}
	endsInNoun, hasOtherWord := false, false
	for _, word := range subject {
		word = strings.ToLower(word)
		if !slices.Contains(fillers, word) {
			endsInNoun = slices.Contains(nouns, word)
			hasOtherWord = hasOtherWord || !endsInNoun
		}
	}
	if !hasOtherWord {
		return true
	}
	// "The queue design was superseded" is about the note. "The config file was replaced" is a fact in it.
	return endsInNoun && strings.EqualFold(marker, "superseded")
}

// isInCapitals is false for a word in a script that has no capitals.
func isInCapitals(word string) bool {
	return word == strings.ToUpper(word) && word != strings.ToLower(word)
}
