//go:build unix

package scale

import (
	"syscall"
	"time"
)

// cpuTime returns the time that the process has run, garbage collection included.
func cpuTime() time.Duration {
	var u syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &u); err != nil {
		panic(err) // only invalid arguments fail
	}
	return time.Duration(u.Utime.Nano() + u.Stime.Nano())
}
