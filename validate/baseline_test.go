package validate_test

import (
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/validate"
)

func readBaseline(t *testing.T, text string) validate.Baseline {
	t.Helper()
	baseline, err := validate.ReadBaseline([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return baseline
}

// The fingerprint is a stored format, so the baseline in this test must never change.
func TestABaselineOfTheFirstFormatHidesOnlyItsFindings(t *testing.T) {
	baseline := readBaseline(t, `{"findings": [
		{"code": "MISSING_TOPIC_FILE", "path": "elsewhere/MEMORY.md", "line": 1, "message": "old wording",
			"fingerprint": "2916f5d843e8f890"},
		{"code": "ORPHAN_TOPIC_FILE", "path": "memory/b.md", "message": "b.md is not reachable from MEMORY.md"}]}`)
	store := files{"MEMORY.md": "# Moved\n[New](new.md)\n[Old](old.md)\n[Again](old.md)\n", "b.md": ""}.Read(t)

	got := found(store, validate.Options{Baseline: baseline})
	want := "MISSING_TOPIC_FILE MEMORY.md:2, MISSING_TOPIC_FILE MEMORY.md:4"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestABaselineDoesNotHideNewLoss(t *testing.T) {
	old := storetest.Numbered(202, "x").With(files{"t0.md": storetest.Token})
	findings := validate.Check(old.Read(t), validate.Options{})
	const storedFingerprint = "a3b0cae3101907e7"
	if findings[0].Fingerprint != storedFingerprint {
		t.Errorf("the fingerprint of a truncation is %s, and must stay %s", findings[0].Fingerprint, storedFingerprint)
	}
	options := validate.Options{
		Baseline: readBaseline(t, render.Report{Stores: []render.Checked{{Findings: findings}}}.JSON()),
		Disable:  []validate.Code{"ORPHAN_TOPIC_FILE", "DUPLICATE_REF"},
	}

	editMemory := func(from, to string) files {
		return old.With(files{"MEMORY.md": strings.Replace(old["MEMORY.md"], from, to, 1), "new.md": ""})
	}
	otherToken := strings.Replace(storetest.Token, "k", "j", 1)
	tests := []struct {
		name  string
		store files
		want  string
	}{
		{name: "lines moved", store: editMemory("- [T0]", "# Title\n- [T0]")},
		{name: "one topic fewer", store: editMemory("(t201.md)", "(t200.md)")},
		{
			name:  "one topic more on an old line",
			store: editMemory("(t200.md)", "(t200.md), see new.md"),
			want:  "MEMORY_TRUNCATED MEMORY.md:201",
		},
		{
			name:  "a new entry and another token",
			store: storetest.Numbered(203, "x").With(files{"t0.md": otherToken}),
			want:  "MEMORY_TRUNCATED MEMORY.md:201, SECRET t0.md:1",
		},
	}
	for _, test := range tests {
		got := found(test.store.Read(t), options)
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
