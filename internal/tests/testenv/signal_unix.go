//go:build unix

package testenv

import "syscall"

const pause, resume = syscall.SIGSTOP, syscall.SIGCONT
