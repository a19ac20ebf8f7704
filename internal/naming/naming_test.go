package naming_test

import (
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/naming"
)

func TestTitle(t *testing.T) {
	for _, test := range []struct{ claim, want string }{
		{"don't retry.", "don't retry"},
		{"use tabs, always", "Use tabs, always"},
		{"npm-check runs first", "npm-check runs first"},
		{"...", "..."},
		{"缓存使用本地内存", "缓存使用本地内存"},
		{
			"Use an in-memory store for rate limiting (switch to Redis if we scale out)",
			"Use an in-memory store for rate limiting",
		},
		{
			"All errors have the { code, message, hint } shape",
			"All errors have the { code, message, hint } shape",
		},
		{
			"Logging of customer email addresses and phone numbers by background workers is never allowed",
			"Logging of customer email addresses and phone numbers … never allowed",
		},
	} {
		got := naming.Title(test.claim)
		if got != test.want {
			t.Errorf("%q: got %q, want %q", test.claim, got, test.want)
		}
	}
}

func TestFileWordsKeepTheSense(t *testing.T) {
	for _, test := range []struct{ claim, want string }{
		{"Don't retry", "not-retry"},
		{"Use tabs rather than spaces", "tabs not-spaces"},
		{"Run tests after the deploy", "run tests after-deploy"},
		{"Per-user telemetry is opt-in", "per-user telemetry opt-in"},
		{"Users can opt out", "users opt out"},
		{"Deploy on Fridays only", "deploy fridays only"},
		{"Shared admin database root passwords are forbidden", "forbidden shared admin database root passwords"},
		{"Build scripts scan source files for deprecated calls", "build scripts scan source files deprecated calls"},
		{
			"Customer card numbers and security codes must never be logged",
			"never-logged customer card numbers security codes",
		},
		{
			"Nightly jobs delete stale preview images that are not tagged",
			"nightly jobs delete stale preview images not-tagged",
		},
	} {
		got := strings.Join(naming.FileWords(test.claim), " ")
		if got != test.want {
			t.Errorf("%q: got %q, want %q", test.claim, got, test.want)
		}
	}
}
