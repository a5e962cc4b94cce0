// Ask has a language model write a Go value in GCF: a plan for a goal of yours. It prompts with
// gcf.Prompt, decodes with gcf.Lenient, and hands an error back to the model for one more try.
//
// The model is any command that reads a prompt on standard input and prints its reply:
//
//	go generate ./examples/ask
//	go run ./examples/ask -goal "Move the blog to a new host" -- ollama run llama3.2
//
// A second wrong reply is printed with its error, and the exit status is 1. A command that fails,
// prints nothing or outlasts -timeout is not run again.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"github.com/gcfgen/gcfgen/examples/internal/model"
)

func main() {
	goal := flag.String("goal", "Move the blog to a new host", "the `text` of what to plan")
	timeout := flag.Duration("timeout", 5*time.Minute, "how long to wait for each reply")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: ask [flags] -- command [arguments]\n\n"+
			"The command gets a prompt on standard input, and must print a model's reply. It runs once or twice.")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() == 0 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, model.Command{Args: flag.Args(), Timeout: *timeout}, *goal)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "ask:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, m model.Command, goal string) error {
	plan, err := ask(ctx, m, "Plan this in a few steps: "+goal, Plan.check)
	if err != nil {
		return err
	}
	fmt.Fprintln(out, plan.Goal)
	for i, step := range plan.Steps {
		fmt.Fprintf(out, "%d. %s (%s, %g h)\n", i+1, step.Title, step.Priority, step.Hours)
		if step.Risk != "" {
			fmt.Fprintln(out, "   Risk:", step.Risk)
		}
	}
	return nil
}
