//go:build !linux

package golden

import "os"

// peakMegabytes is measured only on Linux.
func peakMegabytes(*os.ProcessState) float64 { return 0 }
