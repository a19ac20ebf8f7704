package commands_test

import (
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/commands"
)

func TestRunsLeaveTheCollectorAndTheMemoryLimitAlone(t *testing.T) {
	const hostPercent, hostLimit = 77, 3 << 30
	defer debug.SetGCPercent(debug.SetGCPercent(hostPercent))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(hostLimit))
	for run := 1; run <= 2; run++ {
		if code := commands.Run([]string{"validate", "--format", "github", "../examples/memory"}); code != 0 {
			t.Fatalf("run %d exits %d", run, code)
		}
		runtime.GC()
		percent := debug.SetGCPercent(hostPercent)
		limit := debug.SetMemoryLimit(hostLimit)
		if percent != hostPercent || limit != hostLimit {
			t.Errorf("after run %d, GOGC is %d and the memory limit is %d", run, percent, limit)
		}
	}
}

func TestACommandUsesOnlyTheStreamsAndEnvironmentThatItIsGiven(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "not a number")
	var stdout, stderr strings.Builder
	command := commands.Command{
		Stdin:  strings.NewReader("why does the payment webhook retry?"),
		Stdout: &stdout,
		Stderr: &stderr,
		Dir:    "../examples",
		Env:    []string{"SOURCE_DATE_EPOCH=1", "SOURCE_DATE_EPOCH=86400"},
	}
	for want, args := range map[string][]string{
		"memory/payment-webhooks.md": {"plan", "--memory", "memory", "-"},
		`"generated": "1970-01-02`:   {"index", "memory", "--out", "-"},
	} {
		stdout.Reset()
		if code := command.Run(args); code != 0 || !strings.Contains(stdout.String(), want) {
			t.Errorf("%q exits %d without %q:\n%s%s", args, code, want, &stdout, &stderr)
		}
	}
}

func TestTheZeroCommandRuns(t *testing.T) {
	var command commands.Command
	if code := command.Run([]string{"no-such-command"}); code != 2 {
		t.Errorf("an unknown command exits %d", code)
	}
	if code := command.Run([]string{"hook"}); code != 0 {
		t.Errorf("the hook exits %d on empty input", code)
	}
}
