// Package memorytest holds the runtime to its bound on memory: a call on an input of 1 MB finishes,
// or fails with limit_exceeded, within twice MaxOutputSize and 64 MB. Each case runs in a process
// of its own, under a cap that Linux enforces.
package memorytest
