// Command claude-memories parses, indexes, validates and recalls the memory stores of coding agents.
package main

import (
	"math"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/claude-memories/claude-memories/commands"
)

// What affects the whole process is set here, so that a program that imports the packages keeps its own settings.
func main() {
	// A write to a closed pipe then fails like any other write, and does not change the exit code.
	signal.Ignore(syscall.SIGPIPE)
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		postponeCollection()
	}
	os.Exit(commands.Run(os.Args[1:]))
}

// postponeCollection turns the garbage collector off until the heap is large, which it never is in most runs.
// From the first collection on, the collector works as usual.
func postponeCollection() {
	const heapAtFirstCollection = 96 << 20
	usualPercent := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(heapAtFirstCollection)
	// Nothing refers to this object, so the first collection frees it and runs the cleanup.
	runtime.AddCleanup(new([64]byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, usualPercent)
}
