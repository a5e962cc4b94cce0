//go:build !linux

package speed

import "os"

// peakBytes returns 0 for unknown: other systems differ in the unit and in whether children count.
func peakBytes(*os.ProcessState) float64 { return 0 }
