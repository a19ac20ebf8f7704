package plainyaml_test

import (
	"testing"
	"time"

	"github.com/claude-memories/claude-memories/internal/plainyaml"
)

func TestTime(t *testing.T) {
	for written, want := range map[string]string{
		"2026-03-02":                 "2026-03-02 00:00:00",
		"2026-03-02T10:00":           "2026-03-02 10:00:00",
		"2026-03-02 10:00:00 +02:00": "2026-03-02 08:00:00",
		"2026-03-02T10:00:00.5Z":     "2026-03-02 10:00:00",
		"last week":                  "",
	} {
		got := ""
		if read, isValid := plainyaml.Time(written); isValid {
			got = read.UTC().Format(time.DateTime)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
}
