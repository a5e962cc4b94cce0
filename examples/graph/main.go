// Graph answers a question about a small call graph twice, as a code tool might in one conversation.
// The second answer refers to what the first has sent, and so gets more into the same budget.
//
//	go generate ./examples/graph
//	go run ./examples/graph -budget 180
package main

import (
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/gcfgen/gcfgen/runtime/graph"
)

// Callers is the tool's result. The role "symbols" makes it a graph.
//
//go:generate go tool gcfgen
type Callers struct {
	Tool  string     `gcf:",tool"`
	Funcs []Function `gcf:",symbols"`
	Calls []Call     `gcf:",edges"`
}

// Function is a symbol. A graph has no place for its file, so the tag must hide it.
type Function struct {
	Name   string  `gcf:",qname"`
	Kind   string  `gcf:",kind"`
	Rank   float64 `gcf:",score"`
	Origin string  `gcf:",provenance"`
	Hops   int     `gcf:",distance"`
	File   string  `gcf:"-"`
}

// Call is an edge.
type Call struct {
	From string `gcf:",source"`
	To   string `gcf:",target"`
	How  string `gcf:",type"`
}

func main() {
	budget := flag.Int("budget", 180, "the `tokens` that each answer may take")
	flag.Parse()
	if err := run(*budget, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "graph:", err)
		os.Exit(1)
	}
}

func run(budget int, stdout io.Writer) error {
	session, receiver := graph.NewSession(), graph.NewReceiver()
	for range 2 {
		data, commit, err := session.PreparePack(callersOf("store.Query"), budget, nil)
		if err != nil {
			return err
		}
		if _, err := stdout.Write(data); err != nil {
			return err
		}
		commit()

		var got Callers
		if err := receiver.Unmarshal(data, &got); err != nil {
			return err
		}
		fmt.Fprintf(stdout, "# the reader gets %d functions and %d calls\n\n", len(got.Funcs), len(got.Calls))
	}
	return nil
}
