// Package english words counts and lists for messages.
package english

import (
	"fmt"
	"strconv"
	"strings"
)

// Number writes a count with commas, on any locale.
func Number(count int) string {
	digits := strconv.Itoa(count)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count writes "1 topic" or "2 topics".
func Count(count int, noun string) string {
	switch {
	case count == 1:
	case strings.HasSuffix(noun, "ry"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	case strings.HasSuffix(noun, "ch") || strings.HasSuffix(noun, "x"):
		noun += "es"
	case strings.HasSuffix(noun, "is"):
		noun = strings.TrimSuffix(noun, "is") + "es"
	default:
		noun += "s"
	}
	return Number(count) + " " + noun
}

// List writes "a, b and c" with the given conjunction, and at most five of the items.
func List[Text ~string](items []Text, conjunction string) string {
	const most = 5
	var shown []string
	for _, item := range items[:min(len(items), most+1)] {
		shown = append(shown, string(item))
	}
	if len(items) > most+1 {
		shown[most] = fmt.Sprintf("%s more", Number(len(items)-most))
	}
	if len(shown) < 2 {
		return strings.Join(shown, "")
	}
	return strings.Join(shown[:len(shown)-1], ", ") + " " + conjunction + " " + shown[len(shown)-1]
}
