package testenv

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

// RedisServer is a redis-server of one test's own, which keeps nothing on disk.
// Its methods may be called from any one goroutine at a time.
type RedisServer struct {
	Addr string // on loopback, and the same after a restart

	tb      testing.TB
	command []string
	dir     string
	process *os.Process
	exited  chan struct{}
}

// Redis starts a server on a free port, and kills it when the test ends. args are further
// arguments of redis-server, such as "--maxmemory", "2mb".
func Redis(tb testing.TB, args ...string) *RedisServer {
	tb.Helper()
	path, err := exec.LookPath("redis-server")
	if err != nil {
		missing(tb, "redis-server", err)
	}
	r := &RedisServer{tb: tb, dir: tb.TempDir()}
	tb.Cleanup(r.Kill)
	for range 3 { // another process may take the port first
		port := FreePort(tb)
		r.Addr = net.JoinHostPort("127.0.0.1", port)
		r.command = append([]string{path, "--bind", "127.0.0.1", "--port", port, "--save", ""}, args...)
		if err = r.start(); err == nil {
			return r
		}
	}
	tb.Fatalf("%v", err)
	return nil
}

// FreePort returns a loopback port that nothing listens on just now.
func FreePort(tb testing.TB) string {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err == nil {
		err = listener.Close()
	}
	if err != nil {
		tb.Fatalf("finding a free port: %v", err)
	}
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// start waits for the server's own word that it is ready, since what answers on the port could be another's.
func (r *RedisServer) start() error {
	log, err := os.Create(filepath.Join(r.dir, "log"))
	if err != nil {
		return err
	}
	cmd := exec.Command(r.command[0], r.command[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = r.dir, log, log
	if err := errors.Join(cmd.Start(), log.Close()); err != nil {
		return err
	}
	exited := make(chan struct{})
	r.process, r.exited = cmd.Process, exited
	go func() {
		_ = cmd.Wait() // it only ever ends by failing or being killed
		close(exited)
	}()
	for deadline := time.After(30 * time.Second); ; {
		select {
		case <-time.After(5 * time.Millisecond):
			if said, _ := os.ReadFile(log.Name()); bytes.Contains(said, []byte("Ready to accept connections")) {
				return nil
			}
			continue
		case <-exited:
		case <-deadline:
		}
		r.Kill()
		said, _ := os.ReadFile(log.Name())
		return fmt.Errorf("redis-server did not start:\n%s", said)
	}
}

// Kill ends the server as a crash would, paused or not. It does nothing to one that has ended.
func (r *RedisServer) Kill() {
	if r.process != nil {
		_ = r.process.Kill() // fails only if it has ended
		<-r.exited
	}
}

// Restart kills the server if it runs, and starts an empty one at the same address.
func (r *RedisServer) Restart() {
	r.tb.Helper()
	r.Kill()
	if err := r.start(); err != nil {
		r.tb.Errorf("%v", err)
	}
}

// Pause freezes the server: it can be connected and written to, but answers nothing until Resume.
func (r *RedisServer) Pause() { r.signal(pause) }

// Resume lets a paused server go on, starting with what it was sent meanwhile.
func (r *RedisServer) Resume() { r.signal(resume) }

func (r *RedisServer) signal(s os.Signal) {
	if err := r.process.Signal(s); err != nil {
		r.tb.Errorf("cannot pause or resume redis-server: %v", err)
	}
}
