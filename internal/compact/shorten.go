package compact

import (
	"slices"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
)

// This file fits a list of subjects into the one line of a description.

// fewestWords is the length to which a subject may be cut. One word seldom names it.
const fewestWords = 2

// listSubjects joins subjects within a number of characters, and cuts them to their first words if need be.
// If they are too many even so, it lists some from all over the file, and says that there are more.
func listSubjects(subjects []string, room int, language words.Language) string {
	var short []string
	for _, mostWords := range [...]int{room, 4, 3, fewestWords} {
		short = shortenAll(subjects, mostWords, language)
		listed := strings.Join(short, ", ")
		if textfile.Units(listed) <= room {
			return listed
		}
	}
	// No subject is shorter than a letter, a comma and a space.
	for count := min(len(short)-1, room/len("x, ")); count > 0; count-- {
		listed := strings.Join(spread(short, count), ", ") + " and more"
		if textfile.Units(listed) <= room {
			return listed
		}
	}
	return textfile.Shorten(short[0], room)
}

// shortenAll cuts each subject that has more than a number of words, and drops the repeats that result.
func shortenAll(subjects []string, mostWords int, language words.Language) []string {
	var short []string
	isListed := map[string]bool{}
	for _, subject := range subjects {
		subject = firstWords(subject, mostWords, language)
		key := strings.ToLower(subject)
		if !isListed[key] {
			isListed[key] = true
			short = append(short, subject)
		}
	}
	return short
}

// withoutTicket removes an opening such as "Story #480 —" or "17:15", unless nothing follows it.
func withoutTicket(subject string) string {
	fields := strings.Fields(subject)
	start := slices.IndexFunc(fields, func(field string) bool {
		return slices.ContainsFunc(phraseOf(field), func(word string) bool {
			return strings.ContainsFunc(word, unicode.IsLetter) && !isTicketWord(word)
		})
	})
	if start < 0 || !strings.ContainsFunc(strings.Join(fields[:start], ""), unicode.IsDigit) {
		return subject
	}
	return strings.Join(fields[start:], " ")
}

func isTicketWord(word string) bool {
	return phrase{word}.hasAny(
		"story", "stories", "task", "issue", "bug", "ticket", "pr", "epic", "sprint", "phase", "step", "session", "adr")
}

// firstWords cuts a long subject to a number of words, so that it starts and ends with one that carries meaning.
func firstWords(subject string, count int, language words.Language) string {
	if len(strings.Fields(subject)) <= count {
		return subject
	}
	isFiller := func(field string) bool {
		return !slices.ContainsFunc(phraseOf(field), func(word string) bool {
			// Without its negation, a subject could say the opposite.
			return !language.IsStop(word) || sentence.IsNegation(word)
		})
	}
	fields := strings.Fields(withoutTicket(subject))
	for len(fields) > 1 && isFiller(fields[0]) {
		fields = fields[1:]
	}
	count = min(count, len(fields))
	for count > 1 && isFiller(fields[count-1]) {
		count--
	}
	return strings.TrimRight(strings.Join(fields[:count], " "), ",:;")
}

// listWithin joins as many items as fit in a number of characters.
func listWithin(items []string, room int) string {
	used, count := -len(", "), 0
	for _, item := range items {
		used += len(", ") + textfile.Units(item)
		if used > room {
			break
		}
		count++
	}
	return strings.Join(items[:count], ", ")
}
