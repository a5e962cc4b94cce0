// Package node runs a script in Node, with the npm packages that this module pins, and exchanges
// lines of JSON with it.
package node

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
)

// Process is a running script. It is safe for concurrent use.
type Process struct {
	mu      sync.Mutex
	cmd     *exec.Cmd
	stdin   io.WriteCloser
	replies *bufio.Reader
}

// Start runs source, an ES module that answers each line of its input with a line of JSON, and
// ends when its input does. It finds its imports from the working directory upwards, and what it
// prints on standard error is passed on.
func Start(source string) (*Process, error) {
	cmd := exec.Command("node", "--input-type=module", "--eval", source)
	cmd.Stderr = os.Stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &Process{cmd: cmd, stdin: stdin, replies: bufio.NewReader(stdout)}, nil
}

// Call sends request, and decodes the answer into reply.
func (p *Process) Call(request, reply any) error {
	line, err := json.Marshal(request)
	if err != nil {
		return err
	}
	answer, err := p.exchange(append(line, '\n'))
	if err != nil {
		return fmt.Errorf("node did not answer; see its standard error: %w", err)
	}
	return json.Unmarshal(answer, reply)
}

func (p *Process) exchange(line []byte) ([]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, err := p.stdin.Write(line); err != nil {
		return nil, err
	}
	return p.replies.ReadBytes('\n')
}

// Close ends the script's input and waits for it to exit.
func (p *Process) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.stdin.Close(); err != nil {
		return err
	}
	return p.cmd.Wait()
}
