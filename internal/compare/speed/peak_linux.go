package speed

import (
	"os"
	"syscall"
)

// peakBytes returns the largest resident size of a finished process or of any of its children.
func peakBytes(p *os.ProcessState) float64 {
	return float64(p.SysUsage().(*syscall.Rusage).Maxrss) * 1024
}
