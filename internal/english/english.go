// Package english writes numbers, counts and lists for messages.
package english

import (
	"strconv"
	"strings"
)

// Number writes a number with commas between its thousands, whatever the locale.
func Number(number int) string {
	digits, isNegative := strings.CutPrefix(strconv.Itoa(number), "-")
	for comma := len(digits) - 3; comma > 0; comma -= 3 {
		digits = digits[:comma] + "," + digits[comma:]
	}
	if isNegative {
		return "-" + digits
	}
	return digits
}

// Count writes a number and a noun that agrees with it, as in "1 topic" and "2 topics".
func Count(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return Number(count) + " " + plural(noun)
}

// plural knows only the endings of the nouns that this program counts.
func plural(noun string) string {
	switch {
	case strings.HasSuffix(noun, "ry"):
		return strings.TrimSuffix(noun, "y") + "ies"
	case strings.HasSuffix(noun, "ch") || strings.HasSuffix(noun, "x"):
		return noun + "es"
	case strings.HasSuffix(noun, "is"):
		return strings.TrimSuffix(noun, "is") + "es"
	default:
		return noun + "s"
	}
}

// List joins items with commas and a conjunction, as in "a, b and c". Of more than six items it names the first five
// and counts the rest, as in "a, b, c, d, e and 7 more".
func List[Text ~string](items []Text, conjunction string) string {
	const maxParts = 6
	parts := make([]string, min(len(items), maxParts))
	for i := range parts {
		parts[i] = string(items[i])
	}
	last := len(parts) - 1
	if len(items) > maxParts {
		parts[last] = Number(len(items)-last) + " more"
	}
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:last], ", ") + " " + conjunction + " " + parts[last]
}
