package compact

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A date is written as "2026-03-05", or "2026-03" if the day is unknown, so that dates sort as strings.
type date string

const monthNames = "jan feb mar apr may jun jul aug sep oct nov dec"

// datePattern matches 2026-03-05 with various separators, 2026-03, 5 March 2026, March 5, 2026 and March 2026.
// It is compiled on first use, so that no other command pays for it.
var datePattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		numeric = `(20\d\d)(?:[-/._年](\d\d?)[-/._月](\d\d?)日?|[-/年](\d\d?)月?)`
		month   = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)` +
			`(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?`
		spelled = `\b(?:(\d\d?) )?` + month + `(?: (\d\d?)(?:st|nd|rd|th)?,?)? (20\d\d)`
	)
	return regexp.MustCompile(`(?i)` + numeric + `|` + spelled)
})

// dateIn returns the latest date in a text, or "" if it has none.
func dateIn(text string) date {
	if !strings.Contains(text, "20") {
		return ""
	}
	var latest date
	for _, match := range datePattern().FindAllStringSubmatch(text, -1) {
		year, month, day := match[1], number(match[2]+match[4]), number(match[3])
		if year == "" {
			year, day = match[8], number(cmp.Or(match[5], match[7]))
			month = strings.Index(monthNames, strings.ToLower(match[6]))/len("jan ") + 1
		}
		latest = max(latest, newDate(year, month, day))
	}
	return latest
}

// newDate returns "" if the numbers are no date. A day of 0 is unknown.
func newDate(year string, month, day int) date {
	switch {
	case month < 1 || month > 12 || day > 31:
		return ""
	case day == 0:
		return date(fmt.Sprintf("%s-%02d", year, month))
	}
	return date(fmt.Sprintf("%s-%02d-%02d", year, month, day))
}

// number returns the value of a run of digits, or 0 if it is empty.
func number(digits string) int {
	value, _ := strconv.Atoi(digits)
	return value
}

func withoutDates(text string) string {
	if !strings.Contains(text, "20") {
		return text
	}
	return datePattern().ReplaceAllString(text, "")
}

// mostlyFalls reports whether more values are lower than the one before them than are higher.
// It passes over zero values, which stand for "unknown".
func mostlyFalls[Value cmp.Ordered](values []Value) bool {
	var previous, unknown Value
	trend := 0
	for _, value := range values {
		if value == unknown {
			continue
		}
		if previous != unknown {
			trend += cmp.Compare(value, previous)
		}
		previous = value
	}
	return trend < 0
}
