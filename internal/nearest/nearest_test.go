package nearest_test

import (
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/nearest"
)

func TestName(t *testing.T) {
	long := strings.Repeat("x", 256)
	names := []string{"Deploy", "cache", "caches", "bat", "cat", "payment-webhook-retries", long}
	closest := map[string]string{
		"deplyo":               "Deploy",
		"DEPLOY":               "Deploy",
		"cachess":              "caches", // closer than the earlier "cache"
		"rat":                  "bat",    // the first of two equals
		"rot":                  "",       // two edits are too many for three letters
		"payment-hook-retries": "payment-webhook-retries",
		"invoices":             "",
		"":                     "",
		long:                   "",
	}
	for typed, want := range closest {
		got, found := nearest.Name(typed, names)
		if got != want || found != (want != "") {
			t.Errorf("Name(%q) = %q, %v, want %q", typed, got, found, want)
		}
	}
}
