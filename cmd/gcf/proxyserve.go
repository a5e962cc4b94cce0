package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// duplex is one end of a connection over two pipes.
type duplex struct {
	io.Reader
	io.WriteCloser
}

// serve stands between the standard streams and a server, until that has exited and its output has ended.
// A process that the server started may hold the output open, so after a signal the exit is enough.
func serve(server *exec.Cmd, relay mcptool.Relay) error {
	// The pipes of exec.Cmd close at the exit, and would lose the server's last messages.
	serverIn, in, inErr := os.Pipe()
	out, serverOut, outErr := os.Pipe()
	if err := errors.Join(inErr, outErr, adapt(server)); err != nil {
		return err
	}
	server.Stdin, server.Stdout, server.Stderr = serverIn, serverOut, os.Stderr
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	// A client that stops reading is then a failed write, and the server still gets to exit.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	if err := server.Start(); err != nil {
		return fmt.Errorf("cannot start the server: %w", err)
	}
	_, _ = serverIn.Close(), serverOut.Close()

	relayed, signalled := make(chan error, 1), make(chan struct{}, 1)
	go func() {
		err := relay(context.Background(), duplex{os.Stdin, os.Stdout}, duplex{out, in})
		if err != nil {
			_, _ = in.Close(), out.Close()
		}
		relayed <- err
	}()
	go func() {
		for s := range signals {
			_ = server.Process.Signal(s) // it may have exited
			if len(signalled) == 0 {
				signalled <- struct{}{}
			}
		}
	}()
	status := server.Wait()
	var lastMessages <-chan time.Time
	for {
		select {
		case err := <-relayed:
			return cmp.Or(status, err)
		case <-signalled:
			lastMessages = time.After(time.Second / 2)
		case <-lastMessages:
			return status
		}
	}
}
