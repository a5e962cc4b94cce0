// Package model runs a language model for the examples. A model is any command that reads a prompt
// on standard input and prints its reply.
package model

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// Command is a model.
type Command struct {
	Args    []string      // the program, then its arguments
	Timeout time.Duration // for each reply; the examples set it with -timeout
}

// Ask runs the command once. If it fails or prints nothing, the error has its standard error.
func (c Command) Ask(ctx context.Context, prompt string) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, c.Timeout, fmt.Errorf("no reply in %v; raise -timeout", c.Timeout))
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(prompt), &stdout, &stderr
	cmd.WaitDelay = time.Second // a child of the command may hold its output open

	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return "", fmt.Errorf("%s: %w", c.Args[0], context.Cause(ctx))
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return "", c.failure(err, stderr.String())
	case strings.TrimSpace(stdout.String()) == "":
		return "", c.failure(errors.New("the command printed no reply"), stderr.String())
	}
	return stdout.String(), nil
}

func (c Command) failure(err error, stderr string) error {
	stderr = strings.TrimSpace(stderr)
	if stderr == "" {
		return fmt.Errorf("%s: %w", c.Args[0], err)
	}
	return fmt.Errorf("%s: %w\n%s", c.Args[0], err, stderr)
}
