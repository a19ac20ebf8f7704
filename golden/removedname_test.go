package golden

import (
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/gittest"
)

func TestARemovedNameIsListedAndFailsNoCheck(t *testing.T) {
	const note = "---\nname: Cache\ndescription: How the pool starts\ntype: project\n---\nCall `WarmPool` first.\n"
	shop := shopWithNote(t, note)
	shop.Commit("Drop the warm-up", gittest.Files{"src/cache/pool.go": "package cache\n"})
	p := projectIn(t, shop)
	validate := func(flags ...string) string {
		return p.must("", program, append([]string{"validate", "--strict", "--since", "HEAD~1"}, flags...)...)
	}

	for format, want := range map[string]string{
		"text":    "1 note in 1 topic.",
		"json":    `"severity": "note"`,
		"github":  "::notice ",
		"sarif":   `"level": "note"`,
		"rdjsonl": `"INFO"`,
	} {
		wantIn(t, validate("--format", format), "WarmPool was removed", want)
	}

	// Other notes still wait for --notes.
	shop.Commit("Link", gittest.Files{
		"memory/cache.md":   note + "Call `SweepRows` last. See [[eviction]].\n",
		"src/jobs/sweep.go": "package jobs\n\nfunc SweepRows() {}\n",
	})
	shop.Commit("Drop the sweep", gittest.Files{"src/jobs/sweep.go": "package jobs\n"})
	output := validate()
	wantIn(t, output, "SweepRows was removed", "1 note in 1 topic (--notes shows 1 more).")
	if strings.Contains(output, "DANGLING_WIKILINK") {
		t.Errorf("another note is listed:\n%s", output)
	}
	wantIn(t, validate("--notes"), "DANGLING_WIKILINK", "2 notes in 1 topic.")
}
