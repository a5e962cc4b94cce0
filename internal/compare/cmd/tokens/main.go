// Tokens prints, as Markdown, what the same values cost a language model as JSON, TOON and GCF.
//
// Usage, after "npm ci":
//
//	go run ./cmd/tokens [-svg ../../docs/tokens.svg]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"

	"github.com/gcfgen/gcfgen/internal/compare/tokens"
)

func main() {
	svg := flag.String("svg", "", "draw the conversation in this `file`")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*svg); err != nil {
		fmt.Fprintln(os.Stderr, "tokens:", err)
		os.Exit(1)
	}
}

func run(svg string) error {
	counter, err := tokens.NewCounter()
	if err != nil {
		return err
	}
	report, err := counter.Measure(context.Background())
	err = errors.Join(err, counter.Close())
	if err != nil {
		return err
	}
	if _, err := fmt.Printf("Tokens of o200k_base, with net/http from %s.\n%s", runtime.Version(), report.Markdown()); err != nil || svg == "" {
		return err
	}
	figure, err := report.Chart()
	if err != nil {
		return err
	}
	return os.WriteFile(svg, figure, 0o666)
}
