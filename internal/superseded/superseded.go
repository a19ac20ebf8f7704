// Package superseded recognises the ways in which people and agents say that a note no longer applies.
//
// A note can say so of itself ([SaysOfItself]), MEMORY.md can say so of it ([FindMentions]), or it can lie in a folder
// such as archive/ ([IsArchived]). These are guesses from wording. A caller should use them to hold back an
// automatic change, and never to make one.
package superseded

import (
	"slices"
	"strings"
	"unicode"
)

// isMarker reports whether a lower-case word says that something no longer applies.
func isMarker(word string) bool {
	switch word {
	case "superseded", "superceded", "deprecated", "obsolete", "outdated", "retired", "archived", "replaced",
		"withdrawn", "retracted", "abandoned",
		"obsoleto", "obsoleta", "obsolète", "substituído", "veraltet", "устарело", "устарел", "устарела",
		"已废弃", "废弃", "已过时", "已作废", "已归档", "已被取代", "廃止", "폐기", "폐기됨":
		return true
	}
	return false
}

// withPlainMarkers puts the marker "obsolete" in place of each phrase such as "no longer valid".
func withPlainMarkers(text string) string {
	if !strings.Contains(text, "o longer ") {
		return text
	}
	for _, state := range []string{"applies", "applicable", "valid", "relevant", "current"} {
		text = strings.ReplaceAll(text, "no longer "+state, "obsolete")
		text = strings.ReplaceAll(text, "No longer "+state, "obsolete")
	}
	return text
}

// wordsOf splits text at everything but letters and digits, so that old_plan.md is three words.
func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func lowerWordsOf(text string) []string {
	return wordsOf(strings.ToLower(text))
}

// IsArchived reports whether a path with forward slashes passes through a folder for notes that no longer apply,
// such as archive/, _old/ or 2025-done/.
func IsArchived(file string) bool {
	folders := file[:strings.LastIndexByte(file, '/')+1]
	for folder := range strings.SplitSeq(folders, "/") {
		if isArchiveName(folder) {
			return true
		}
	}
	return false
}

// isArchiveName accepts "old" and "old-notes", but not "old-api", which may be a subject like any other.
func isArchiveName(folder string) bool {
	subject := slices.DeleteFunc(lowerWordsOf(folder), func(word string) bool {
		isFiller := slices.Contains([]string{"notes", "memory", "memories", "topics", "files"}, word)
		return isFiller || startsWithDigit(word)
	})
	isArchiveWord := func(word string) bool {
		return strings.HasPrefix(word, "archiv") || slices.Contains([]string{"arquivo", "архив", "归档", "アーカイブ"}, word)
	}
	if slices.ContainsFunc(subject, isArchiveWord) {
		return true
	}
	if len(subject) != 1 {
		return false
	}
	switch subject[0] {
	case "old", "attic", "trash", "backup", "backups", "bak", "stale", "inactive", "history", "legacy",
		"done", "completed", "finished", "closed", "resolved", "shipped":
		return true
	}
	return isMarker(subject[0])
}

func startsWithDigit(word string) bool {
	return word[0] >= '0' && word[0] <= '9'
}
