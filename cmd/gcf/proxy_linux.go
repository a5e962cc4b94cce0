package main

import (
	"os/exec"
	"runtime"
	"syscall"
)

// adapt passes on SIGKILL, which cannot be caught. The kernel sends it when the thread that
// started the server ends, so that thread is kept.
func adapt(server *exec.Cmd) error {
	runtime.LockOSThread()
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return nil
}
