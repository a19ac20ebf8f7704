package stale

import (
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

// isPastIn reports whether a path that stands for PATH in a topic is read as a mention of the past.
func isPastIn(t *testing.T, name, text string) bool {
	t.Helper()
	const path = "src/sweep.go"
	files := storetest.Files{"MEMORY.md": "- [Note](" + name + ")\n", name: strings.Replace(text, "PATH", path, 1)}
	file := files.Read(t).Topics[0].File
	start := strings.Index(file.Text, path)
	return newTenseReader(file).isPast(parse.Span{Start: start, End: start + len(path)})
}

func TestWhichNamesMarkAWorkReport(t *testing.T) {
	for name, want := range map[string]bool{
		"project_sprint3_status.md": true, "wave7c_notices.md": true, "task_b15.md": true, "pr-12.md": true,
		"QA_RESULTS.md": true, "cache-implementation-plan.md": true,
		"pricing-plan.md": false, "code-review.md": false, "task-queue.md": false, "oauth2.md": false,
		"autocomplete.md": false, "results-page.md": false, "expr2.md": false,
	} {
		if got := isPastIn(t, name, "- PATH has no lock\n"); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestWhichTextsTellOfFinishedWork(t *testing.T) {
	for text, want := range map[string]bool{
		"# Expiry\n\n**Status:** IMPLEMENTED\n\n## Problem\n\nPATH has no lock.": true,
		"# Expiry\n\n**Status:** not done\n\nPATH has no lock.":                  false,
		"---\ndescription: Reviewed on 2026-03-02\n---\nPATH has no lock.":       true,
		"Shipped on 2026-03-02.\n\n- Server: PATH":                               false,
		"Last updated: 2026-03-02\n\nPATH has no lock.":                          false,
		"- The clock is fixed since 2026-03-02\n\nPATH has no lock.":             false,
		"a\n\nb\n\nc\n\nd\n\nCompleted on 2026-03-02.\n\nPATH has no lock.":      false,
		"> Superseded by jobs.md\n\nExpiry is in PATH.":                          true,
		"## Round 7\n\n### Jobs\n\nPATH has no lock.":                            true,
		"## Round 7\n\n## Jobs\n\nPATH has no lock.":                             false,
		"## Step 1\n\nPATH has no lock.":                                         false,
		"## Recent changes\n\n- A lock in PATH":                                  true,
		"- Refactored PATH":                                                      true,
		"- `PATH` — added a lock":                                                true,
		"- `PATH` — updated nightly":                                             false,
		"| Lock | `PATH` | ✅ Done |":                                             true,
		"| Lock | `PATH` | ✅ |":                                                  false,
		"| `PATH` | expires completed orders |":                                  false,
	} {
		if got := isPastIn(t, "jobs.md", text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestAWorkReportStillSaysWhereThingsAre(t *testing.T) {
	for _, sentence := range []string{
		"Expiry is in `PATH`.", "The jobs now live under PATH.", "Expiry is defined in [PATH](x).",
		"**Location:** `PATH`", "To change it, edit PATH.",
	} {
		if isPastIn(t, "sprint3.md", "Completed on 2026-03-02.\n\n## Task 4\n\n"+sentence) {
			t.Errorf("%q is passed over", sentence)
		}
	}
}

func TestAnIndexIsNoWorkReport(t *testing.T) {
	if isWorkReport(noteWith(t, "Checkout completed on 2026-03-02.\n")) {
		t.Error("the first line of MEMORY.md made a report of it")
	}
}
