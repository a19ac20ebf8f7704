package storefile_test

import (
	"testing"

	"github.com/claude-memories/claude-memories/internal/storefile"
)

func TestCutType(t *testing.T) {
	tests := map[string][2]string{
		"Feedback_run-tests": {"feedback", "run-tests"},
		"user role":          {"user", "role"},
		"user_":              {"", "user_"},
		"users_table":        {"", "users_table"},
	}
	for stem, want := range tests {
		memoryType, rest := storefile.CutType(stem)
		if memoryType != want[0] || rest != want[1] {
			t.Errorf("CutType(%q) = %q, %q, want %q", stem, memoryType, rest, want)
		}
	}
}

func TestIsProjectDocument(t *testing.T) {
	for file, want := range map[string]bool{"docs/Readme.md": true, "CLAUDE.md": true, "memory/claude.md": false} {
		if storefile.IsProjectDocument(file) != want {
			t.Errorf("IsProjectDocument(%q) should be %v", file, want)
		}
	}
}

func TestIsDailyNote(t *testing.T) {
	tests := map[string]bool{
		"a/2026-03-02.md": true, "2026-03-02-talk.md": true, "2026-03-02/plan.md": false, "2026-03.md": false,
	}
	for file, want := range tests {
		if storefile.IsDailyNote(file) != want {
			t.Errorf("IsDailyNote(%q) should be %v", file, want)
		}
	}
}
