package main

import (
	"os/exec"
	"runtime"
	"syscall"
)

// endWithProxy passes on SIGKILL, which cannot be caught. The kernel sends it when the thread that
// started the server ends, so that thread is kept.
func endWithProxy(server *exec.Cmd) {
	runtime.LockOSThread()
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
