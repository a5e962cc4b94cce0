// Comprehension measures how well a language model reads a graph of 500 symbols and 200 edges, as
// GCF and as JSON. It asks six questions in each format, and scores the replies against answers
// computed from the graph.
//
// The model is any command that reads a prompt on standard input and prints its reply:
//
//	go run ./examples/comprehension -- ollama run llama3.2
//	go run ./examples/comprehension -save prompts
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"time"
)

type config struct {
	command []string
	seed    uint64
	timeout time.Duration
	saveDir string
}

func main() {
	var c config
	flag.Uint64Var(&c.seed, "seed", 1, "the `number` that chooses the graph")
	flag.DurationVar(&c.timeout, "timeout", 5*time.Minute, "how long to wait for each reply")
	flag.StringVar(&c.saveDir, "save", "", "write each prompt, true answer and reply to this `directory`")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: comprehension [flags] -- command [arguments]\n       comprehension -save directory\n\n"+
			"The command runs twelve times, with a prompt on standard input, and must print a model's reply.")
		flag.PrintDefaults()
	}
	flag.Parse()
	c.command = flag.Args()
	if len(c.command) == 0 && c.saveDir == "" {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := c.run(ctx, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "comprehension:", err)
		os.Exit(1)
	}
}

func (c config) run(ctx context.Context, out io.Writer) error {
	g := build(c.seed)
	asGCF, errGCF := g.MarshalGCF()
	asJSON, errJSON := json.Marshal(g)
	if err := errors.Join(errGCF, errJSON); err != nil {
		return err
	}
	if err := c.examine(ctx, out, "gcf", bytes.TrimSpace(asGCF), questions(g)); err != nil {
		return err
	}
	return c.examine(ctx, out, "json", asJSON, questions(g))
}

// examine asks each question about one payload. A command that fails ends the run, since a broken
// setup must not pass for a model's mistake.
func (c config) examine(ctx context.Context, out io.Writer, format string, payload []byte, all []question) error {
	tally := make(map[verdict]int)
	for _, q := range all {
		id, prompt, truth := format+"-"+q.name, q.prompt(payload), strings.Join(q.truth, ", ")
		if err := errors.Join(c.save(id+".prompt", prompt), c.save(id+".truth", truth+"\n")); err != nil {
			return err
		}
		if len(c.command) == 0 {
			continue
		}
		reply, err := c.ask(ctx, prompt)
		if err != nil {
			return fmt.Errorf("%s: %s: %w", id, c.command[0], err)
		}
		if err := c.save(id+".reply", reply); err != nil {
			return err
		}
		v := q.score(reply)
		tally[v]++
		fmt.Fprintf(out, "%-16s %-8s want %s; got %.100q\n", id, v, truth, answer(reply))
	}
	if len(c.command) == 0 {
		_, err := fmt.Fprintf(out, "%s: %d prompts in %s\n", format, len(all), c.saveDir)
		return err
	}
	_, err := fmt.Fprintf(out, "%s: %d of %d right, %d unclear; the payload has %d bytes\n\n", format, tally[right], len(all), tally[unclear], len(payload))
	return err
}

func (c config) ask(ctx context.Context, prompt string) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, c.timeout, fmt.Errorf("no reply in %v; raise -timeout", c.timeout))
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, c.command[0], c.command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(prompt), &stdout, &stderr
	cmd.WaitDelay = time.Second // a child of the command may hold its output open
	switch err := cmd.Run(); {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return "", errors.Join(err, complaint(stderr.String()))
	case strings.TrimSpace(stdout.String()) == "":
		return "", errors.Join(errors.New("the command printed no reply"), complaint(stderr.String()))
	}
	return stdout.String(), nil
}

func complaint(stderr string) error {
	stderr = strings.TrimSpace(stderr)
	if stderr != "" {
		return errors.New(stderr)
	}
	return nil
}

func (c config) save(name, text string) error {
	if c.saveDir == "" {
		return nil
	}
	if err := os.MkdirAll(c.saveDir, 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(c.saveDir, name), []byte(text), 0o666)
}
