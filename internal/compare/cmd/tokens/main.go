// Tokens prints, as Markdown, what the same values cost a language model as JSON, TOON and GCF.
//
// Usage, after "npm ci":
//
//	go run ./cmd/tokens [-responses dir] [-responses-svg ../../docs/responses.svg] [-svg ../../docs/tokens.svg]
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

var (
	responses    = flag.String("responses", "", "also count the files SOURCE/NAME.json in this `directory`")
	responsesSVG = flag.String("responses-svg", "", "draw those responses in this `file`")
	svg          = flag.String("svg", "", "draw the conversation in this `file`")
)

func main() {
	flag.Parse()
	if flag.NArg() > 0 || *responsesSVG != "" && *responses == "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "tokens:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	counter, err := tokens.NewCounter()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, counter.Close()) }()
	fmt.Printf("Tokens of o200k_base, with net/http from %s.\n", runtime.Version())
	if *responses != "" {
		files, err := counter.Responses(*responses)
		if err != nil {
			return err
		}
		if err := show(files, *responsesSVG); err != nil {
			return err
		}
	}
	report, err := counter.Measure(context.Background())
	if err != nil {
		return err
	}
	return show(report, *svg)
}

type part interface {
	Markdown() string
	Chart() ([]byte, error)
}

// show prints the tables of p, and draws its chart if there is a file for it.
func show(p part, file string) error {
	if _, err := fmt.Print(p.Markdown()); err != nil || file == "" {
		return err
	}
	figure, err := p.Chart()
	if err != nil {
		return err
	}
	return os.WriteFile(file, figure, 0o666)
}
