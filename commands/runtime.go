package commands

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
)

// stamped is set by the release build.
var stamped string

// version falls back to what the Go tool recorded, so that it works after `go install`.
func version() string {
	if stamped != "" {
		return stamped
	}
	if build, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(build.Main.Version, "v") {
		return strings.TrimPrefix(build.Main.Version, "v")
	}
	return "0.0.0-devel"
}

// deferCollection holds off the garbage collector until the heap is large, which most runs never see.
func deferCollection() {
	const firstCollection = 96 << 20
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	usual := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(firstCollection)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, usual)
}
