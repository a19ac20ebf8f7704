package superseded

import (
	"path"
	"slices"
	"strings"
)

// maxNameWords is the length of the longest name that [FindMentions] can find.
const maxNameWords = 12

// Note is a note to look for in a text.
type Note struct {
	// Path has forward slashes.
	Path string
	// Name is the note's name or title.
	Name string
}

// FindMentions returns the notes that a text such as MEMORY.md calls superseded. It maps the path of each to the
// number of the first line that says so. It reads comments too, because a retired entry is often kept in one.
func FindMentions(text string, notes []Note) map[string]int {
	search := newMentionSearch(notes)
	isUnderHeading, isUnderLabel := false, false
	for line := range strings.Lines(text) {
		search.lineNumber++
		if strings.HasPrefix(line, "#") {
			isUnderHeading = isHeadingOfRetiredNotes(line)
		}
		// A line such as "Superseded:" covers the list that follows it.
		content := strings.TrimSpace(line)
		if content != "" && !isListItem(content) {
			isUnderLabel = strings.HasSuffix(strings.TrimRight(content, "*"), ":") && isHeadingOfRetiredNotes(content)
		}
		search.searchWords(retiredWords(lowerWordsOf(withPlainMarkers(line)), isUnderHeading || isUnderLabel))
	}
	return search.lineOfPath
}

func isListItem(line string) bool {
	marker, _, _ := strings.Cut(line, " ")
	return slices.Contains([]string{"-", "*", "+", ".", ")"}, strings.TrimLeft(marker, "0123456789"))
}

// isHeadingOfRetiredNotes accepts "## Superseded" and "## Archived notes".
func isHeadingOfRetiredNotes(heading string) bool {
	return hasNotice(heading) || isArchiveName(heading)
}

// retiredWords returns the part of a line that names what no longer applies, if it has one.
func retiredWords(words []string, isUnderNotice bool) []string {
	for i, word := range words {
		next := ""
		if i+1 < len(words) {
			next = words[i+1]
		}
		switch {
		case word == "supersedes" || word == "replaces" || word == "obsoletes":
			return words[i+1:]
		case !isMarker(word):
			continue
		case slices.Contains([]string{"by", "with", "see", "use"}, next):
			return words[:i] // The rest names the successor.
		default:
			return words
		}
	}
	if isUnderNotice {
		return words
	}
	return nil
}

// A mentionSearch looks for the names of many notes in one pass over a text.
type mentionSearch struct {
	// pathsOfName maps a name, as lower-case words with spaces between them, to the notes that are not found yet.
	pathsOfName map[string][]string
	lineOfPath  map[string]int
	lineNumber  int
}

func newMentionSearch(notes []Note) *mentionSearch {
	search := &mentionSearch{pathsOfName: map[string][]string{}, lineOfPath: map[string]int{}}
	for _, note := range notes {
		file := path.Base(note.Path)
		for _, name := range []string{file, strings.TrimSuffix(file, path.Ext(file)), note.Name} {
			// One word, such as "deploy", turns up by chance. A note with such a name counts only as "deploy.md".
			words := lowerWordsOf(name)
			if len(words) > 1 {
				key := strings.Join(words, " ")
				search.pathsOfName[key] = append(search.pathsOfName[key], note.Path)
			}
		}
	}
	return search
}

// searchWords looks up every run of words that is short enough to be a name.
func (s *mentionSearch) searchWords(words []string) {
	var run []byte
	for start, first := range words {
		run = append(run[:0], first...)
		for _, word := range words[start+1 : min(start+maxNameWords, len(words))] {
			run = append(append(run, ' '), word...)
			if len(s.pathsOfName[string(run)]) > 0 {
				s.record(string(run))
			}
		}
	}
}

func (s *mentionSearch) record(name string) {
	for _, found := range s.pathsOfName[name] {
		if s.lineOfPath[found] == 0 {
			s.lineOfPath[found] = s.lineNumber
		}
	}
	delete(s.pathsOfName, name)
}
