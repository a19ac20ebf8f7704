package golden

import (
	"os"
	"syscall"
)

// peakMegabytes returns the most memory that a finished process had resident. It is an upper bound, because Linux
// also counts what the parent had resident when it started the process.
func peakMegabytes(state *os.ProcessState) float64 {
	usage, _ := state.SysUsage().(*syscall.Rusage)
	return float64(usage.Maxrss) / 1024
}
