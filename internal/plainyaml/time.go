package plainyaml

import (
	"strings"
	"time"
)

// Time reads a date, or a date and time, in the forms that YAML allows. Without a zone, it is in UTC.
func Time(written string) (time.Time, bool) {
	const lastYearInRFC3339 = 9999
	if written == "" {
		return time.Time{}, false
	}
	// YAML allows a space in place of the T, and another before the zone.
	written = strings.Replace(written, " ", "T", 1)
	written = strings.ReplaceAll(written, " ", "")

	layouts := []string{
		time.RFC3339,
		"2006-01-02T15:04:05Z0700",
		"2006-01-02T15:04:05",
		"2006-01-02T15:04Z07:00",
		"2006-01-02T15:04",
		time.DateOnly,
	}
	for _, layout := range layouts {
		modified, err := time.Parse(layout, written)
		if err == nil {
			return modified, modified.UTC().Year() <= lastYearInRFC3339
		}
	}
	return time.Time{}, false
}
