//go:build !linux && !windows

package main

import "os/exec"

// adapt does nothing here. If the proxy is killed, the server sees the end of its input.
func adapt(*exec.Cmd) error { return nil }
