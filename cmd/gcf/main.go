// Gcf converts between JSON and GCF, checks GCF, and measures what GCF saves.
//
// Usage:
//
//	gcf encode [flags] [file]        convert JSON or JSON Lines to GCF
//	gcf decode [flags] [file]        convert GCF to JSON
//	gcf validate [flags] [file ...]  check GCF files
//	gcf stats [flags] [file ...]     compare GCF with compact JSON, in bytes and tokens
//	gcf proxy [flags] -- command     run a stdio MCP server, and convert its tools' JSON results
//
// Without a file, or for "-", gcf reads standard input. "gcf help <command>" lists a command's
// flags. The exit status is 1 if a file cannot be read, converted or written, and 2 for a mistake on
// the command line.
package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

var commands = []command{encodeCommand, decodeCommand, validateCommand, statsCommand, proxyCommand}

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
	b.WriteString("usage: gcf <command> [flags] [file ...]\n\n")
	for _, c := range commands {
		fmt.Fprintf(&b, "  %-9s %s\n", c.name, c.summary)
	}
	b.WriteString("\nExamples:\n")
	for _, c := range commands {
		fmt.Fprintf(&b, "  %s\n", c.examples[0])
	}
	b.WriteString(`
Without a file, gcf reads standard input. "gcf help <command>" lists a command's flags.
The exit status is 0 for success, 1 for a fault in a file, and 2 for one on the command line.
`)
	return b.String()
}
