package compact

import (
	"slices"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/words"
)

// shortestSeries is the fewest neighbours whose shared word is taken for a subject, and not for chance.
const shortestSeries = 3

// A series is a run of neighbouring sections whose headings share a word, such as "1.13 Protocol quirks",
// "1.14 Protocol quirks" and so on.
type series struct {
	sections []*section
	// isNumbered is true if every heading has a number, which then tells the older sections from the newer.
	isNumbered bool
	// isNewestFirst is true if those numbers fall.
	isNewestFirst bool
}

// findSeries sets the series of some sections that have the same parent.
func findSeries(siblings []*section) {
	counts := map[string]int{}
	for _, s := range siblings {
		for _, word := range s.words {
			counts[strings.ToLower(word)]++
		}
	}
	for len(siblings) >= shortestSeries {
		length, shared := runAtStart(siblings)
		// A word that as many other headings have too, such as "Project", is no subject of this run.
		hasSubject := slices.ContainsFunc(shared, func(word string) bool {
			return 2*length > counts[strings.ToLower(word)]
		})
		if length < shortestSeries || !hasSubject {
			siblings = siblings[max(1, length-1):]
			continue
		}
		found := &series{sections: siblings[:length]}
		numbers := make([]string, length)
		for i, s := range found.sections {
			s.series = found
			numbers[i] = sortableNumber(s.title)
		}
		found.isNumbered = !slices.Contains(numbers, "")
		found.isNewestFirst = found.isNumbered && mostlyFalls(numbers)
		siblings = siblings[length:]
	}
}

// runAtStart returns how many sections, from the first on, have a word in common, and the words that they share.
func runAtStart(siblings []*section) (length int, shared []string) {
	shared = siblings[0].words
	for i, s := range siblings[1:] {
		remaining := slices.DeleteFunc(slices.Clone(shared), func(word string) bool {
			return !containsFold(s.words, word)
		})
		if len(remaining) == 0 {
			return i + 1, shared
		}
		shared = remaining
	}
	return len(siblings), shared
}

// newest returns the section with the highest number.
func (s *series) newest() *section {
	if s.isNewestFirst {
		return s.sections[0]
	}
	return s.sections[len(s.sections)-1]
}

// titleWords returns the words of a heading that can name a subject, as they are written.
func titleWords(title string) []string {
	var found []string
	for _, word := range words.Split(withoutAsides(withoutDates(title))) {
		if words.CountDigits(word) == 0 && !words.English.IsStop(words.Fold(word)) {
			found = append(found, word)
		}
	}
	return found
}

func containsFold(list []string, word string) bool {
	return slices.ContainsFunc(list, func(other string) bool { return strings.EqualFold(other, word) })
}

// numberIn returns the first word of a heading that is a number or a version, such as "12" or "v1.20.5".
func numberIn(title string) string {
	for field := range strings.FieldsSeq(withoutAsides(withoutDates(title))) {
		field = strings.Trim(field, "#.:,")
		digits := strings.TrimLeft(field, "vV")
		if digits != "" && unicode.IsDigit(rune(digits[0])) {
			return field
		}
	}
	return ""
}

// sortableNumber pads each part of a heading's number with zeros, so that "1.9" sorts before "1.13".
func sortableNumber(title string) string {
	const width = 9
	var padded strings.Builder
	for part := range strings.FieldsFuncSeq(numberIn(title), func(r rune) bool { return !unicode.IsDigit(r) }) {
		padded.WriteString(strings.Repeat("0", max(0, width-len(part))) + part)
	}
	return padded.String()
}
