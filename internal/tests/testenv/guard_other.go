//go:build !linux

package testenv

// Guarded returns an empty slice with a capacity of n. Only on Linux does an access after it fault.
func Guarded(n int) []byte { return make([]byte, 0, n) }
