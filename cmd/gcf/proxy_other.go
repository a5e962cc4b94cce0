//go:build !linux

package main

import "os/exec"

// endWithProxy does nothing here. If the proxy is killed, the server sees the end of its input.
func endWithProxy(*exec.Cmd) {}
