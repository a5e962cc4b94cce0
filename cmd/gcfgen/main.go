// Gcfgen compiles Go types into GCF codecs.
//
// Put this line directly above a type, and run go generate:
//
//	//go:generate go tool gcfgen
//
// The type gets the methods MarshalGCF, AppendGCF and UnmarshalGCF, in the file
// gcf_gen.go. Run gcfgen -help for the flags.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/gcfgen/gcfgen/generator"
	"github.com/gcfgen/gcfgen/internal/genflag"
	// Generated files import wire. This makes "go mod vendor" copy it along with
	// the tool, before the first of them exists.
	_ "github.com/gcfgen/gcfgen/runtime/wire"
)

const usage = `Usage: gcfgen [flags] [packages]

Gcfgen gives Go types the methods MarshalGCF, AppendGCF and UnmarshalGCF. It reads
all the directives of each package (by default, the current one) and writes gcf_gen.go.

  //go:generate go tool gcfgen              directly above a type: that type
  //go:generate go tool gcfgen -type=A,B    anywhere in the package

Flags:
`

const (
	exitFault = 1
	exitUsage = 2
)

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	var flags genflag.Values
	fs := genflag.NewSet(&flags)
	showVersion := fs.Bool("version", false, "print the version")
	switch err := fs.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
		fs.SetOutput(os.Stdout)
		fs.PrintDefaults()
		return 0
	case err != nil:
		fmt.Fprintf(os.Stderr, "gcfgen: %v; see gcfgen -help\n", err)
		return exitUsage
	case *showVersion:
		fmt.Println("gcfgen", version())
		return 0
	}
	for _, pattern := range fs.Args() {
		// Taken for a package, a late -check would let the run write files.
		if len(pattern) > 0 && pattern[0] == '-' {
			fmt.Fprintf(os.Stderr, "gcfgen: %s follows a package; put flags first\n", pattern)
			return exitUsage
		}
	}

	cfg := generator.Config{
		Patterns: fs.Args(), Types: flags.Types, Tags: flags.Tags,
		Strict: flags.Strict, Describe: flags.Describe, Check: flags.Check,
		Compact: flags.Layout == genflag.Compact, Dense: flags.Layout == genflag.Dense, Spec35: flags.Layout == genflag.Spec35,
	}
	warnings, err := generator.Generate(context.Background(), cfg)
	for _, warning := range warnings {
		fmt.Fprintln(os.Stderr, warning)
	}
	if err == nil {
		return 0
	}
	if _, positioned := errors.AsType[generator.Faults](err); !positioned {
		fmt.Fprint(os.Stderr, "gcfgen: ")
	}
	fmt.Fprintln(os.Stderr, err)
	return exitFault
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
