// Gcf converts between JSON and GCF.
//
// Usage:
//
//	gcf encode [-profile graph] [-spec 3.5] [-no-flatten] [file]
//	gcf decode [file]
//
// Each command reads the file, or standard input if there is none or it is "-",
// and writes to standard output. The exit status is 1 for input that cannot be
// read or converted, and 2 for a mistake on the command line.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

// A command turns one input into one output.
type command struct {
	name    string
	args    string
	summary string
	// setup declares the command's flags. Its result runs once they are parsed.
	setup func(*flag.FlagSet) converter
}

type converter func(input []byte) ([]byte, error)

var commands = []command{encodeCommand, decodeCommand}

func main() {
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	if len(args) == 0 {
		fmt.Fprint(os.Stderr, usage())
		return exitUsage
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		if len(args) > 1 {
			return run([]string{args[1], "-help"})
		}
		fmt.Print(usage())
		return 0
	}
	for _, c := range commands {
		if c.name == args[0] {
			return c.run(args[1:])
		}
	}
	fmt.Fprintf(os.Stderr, "gcf: unknown command %q\n%s", args[0], usage())
	return exitUsage
}

func usage() string {
	var b strings.Builder
	b.WriteString("usage: gcf <command> [flags] [file]\n\n")
	for _, c := range commands {
		fmt.Fprintf(&b, "  %-9s %s\n", c.name, c.summary)
	}
	b.WriteString("\nWithout a file, gcf reads standard input. \"gcf help <command>\" lists a command's flags.\n")
	return b.String()
}

func (c command) run(args []string) int {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	convert := c.setup(flags)
	err := flags.Parse(args)
	if err == nil && flags.NArg() > 1 {
		err = fmt.Errorf("unexpected argument %q; give one file, after any flags", flags.Arg(1))
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(c.usage(flags))
		return 0
	case err != nil:
		fmt.Fprintf(os.Stderr, "gcf: %v\n%s", err, c.usage(flags))
		return exitUsage
	}
	if err := convertFile(flags.Arg(0), convert); err != nil {
		fmt.Fprintln(os.Stderr, "gcf:", err)
		return exitFailure
	}
	return 0
}

func (c command) usage(flags *flag.FlagSet) string {
	var b strings.Builder
	fmt.Fprintf(&b, "usage: gcf %s %s\n", c.name, c.args)
	flags.SetOutput(&b)
	flags.PrintDefaults()
	return b.String()
}
