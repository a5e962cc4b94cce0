//go:build !unix

package scale

import "time"

var started = time.Now()

// cpuTime falls back on elapsed time, which is the same on an idle machine.
func cpuTime() time.Duration { return time.Since(started) }
