package main

import (
	"math"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"
)

// runAsProgram is set in the environment of a test binary that should run main instead of the tests.
const runAsProgram = "CLAUDE_MEMORIES_TEST_MAIN"

func TestMain(m *testing.M) {
	if os.Getenv(runAsProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

func TestAClosedPipeEndsACommandQuietly(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	run := exec.Command(os.Args[0], "stats", "examples/memory")
	run.Env = append(os.Environ(), runAsProgram+"=1")
	run.Stdout = writer
	run.Stderr = &stderr
	if err := run.Run(); err != nil || stderr.Len() > 0 {
		t.Errorf("%v: %s", err, &stderr)
	}
}

func TestTheCollectorIsOffOnlyUntilItsFirstCollection(t *testing.T) {
	const usualPercent = 77
	defer debug.SetGCPercent(debug.SetGCPercent(usualPercent))
	settings := func() (percent, limit int64) {
		samples := []metrics.Sample{{Name: "/gc/gogc:percent"}, {Name: "/gc/gomemlimit:bytes"}}
		metrics.Read(samples)
		return int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64())
	}

	postponeCollection()
	if percent, limit := settings(); percent != -1 || limit != 96<<20 {
		t.Fatalf("before the first collection, GOGC is %d and the limit is %d", percent, limit)
	}
	// The cleanup runs in a goroutine of its own, some time after the collection.
	for range 10_000 {
		runtime.GC()
		if percent, limit := settings(); percent == usualPercent && limit == math.MaxInt64 {
			return
		}
		time.Sleep(time.Millisecond)
	}
	t.Error("the collector did not get its usual settings back")
}
