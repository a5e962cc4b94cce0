package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// adapt runs a batch file, such as npx.cmd, through cmd.exe. Windows would do that too, but with a
// line from which cmd.exe strips the wrong quotes once both the path and an argument have some.
func adapt(server *exec.Cmd) error {
	if ext := strings.ToLower(filepath.Ext(server.Path)); server.Err != nil || ext != ".cmd" && ext != ".bat" {
		return nil
	}
	line, err := batchLine(append([]string{server.Path}, server.Args[1:]...))
	server.Path, server.SysProcAttr = filepath.Join(os.Getenv("SystemRoot"), "System32", "cmd.exe"), &syscall.SysProcAttr{CmdLine: line}
	return err
}
