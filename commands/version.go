package commands

import (
	"runtime/debug"
	"strings"
)

// stamped is the version, which the release build sets with the linker's -X flag.
var stamped string

// version falls back to what the Go tool recorded, so that it also works after `go install`.
func version() string {
	if stamped != "" {
		return stamped
	}
	if build, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(build.Main.Version, "v") {
		return strings.TrimPrefix(build.Main.Version, "v")
	}
	return "0.0.0-devel"
}
