// Bench times gcfgen beside its peers and prints the results as Markdown.
//
// Usage:
//
//	go run ./cmd/bench [-workloads flat,small] [-ops encode,decode] [-time 2s]
//	go run ./cmd/bench -generator
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"

	"github.com/gcfgen/gcfgen/internal/compare/codec"
	"github.com/gcfgen/gcfgen/internal/compare/speed"
	"github.com/gcfgen/gcfgen/internal/compare/workload"
)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	chosenWorkloads := listFlag(flags, "workloads", workload.All(), func(w workload.Workload) string { return w.Name })
	chosenOps := listFlag(flags, "ops", speed.Comparisons(), func(c speed.Comparison) string { return c.Name })
	duration := flags.Duration("time", 320*time.Millisecond, "how long to time each contender on each workload")
	generator := flags.Bool("generator", false, "time the generator beside easyjson's, in place of the codecs")
	if err := flags.Parse(args); err != nil {
		return err
	}
	workloads, errWorkloads := chosenWorkloads()
	comparisons, errOps := chosenOps()
	switch err := errors.Join(errWorkloads, errOps); {
	case err != nil:
		return err
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q; choose with -workloads and -ops", flags.Arg(0))
	case *duration <= 0:
		return errors.New("-time must be positive")
	}

	fmt.Fprintf(out, "%s %s/%s, %s, GOMAXPROCS %d", runtime.Version(), runtime.GOOS, runtime.GOARCH, cpuid.CPU.BrandName, runtime.GOMAXPROCS(0))
	if *generator {
		report, err := speed.Generators(context.Background())
		fmt.Fprint(out, ".\n\n", report)
		return err
	}
	fmt.Fprintf(out, ", %v for each figure.\n\n%s\n", *duration, speed.Legend)
	if !codec.SonicIsNative {
		fmt.Fprintln(out, "\n**sonic does not support this platform: its figures are those of encoding/json.**")
	}
	for _, c := range comparisons {
		var results []speed.Result
		for _, w := range workloads {
			result, err := c.Run(w, *duration)
			if err != nil {
				return err
			}
			results = append(results, result)
		}
		if _, err := fmt.Fprint(out, "\n", c.Markdown(results)); err != nil {
			return err
		}
	}
	return nil
}

// listFlag defines a flag that selects from all by name, and returns a function that reads the selection.
func listFlag[T any](flags *flag.FlagSet, flagName string, all []T, name func(T) string) func() ([]T, error) {
	var names []string
	for _, v := range all {
		names = append(names, name(v))
	}
	value := flags.String(flagName, strings.Join(names, ","), "comma-separated `names` to run")
	return func() ([]T, error) {
		var chosen []T
		for want := range strings.SplitSeq(*value, ",") {
			i := slices.Index(names, want)
			if i < 0 {
				return nil, fmt.Errorf("-%s: unknown name %q; choose from %s", flagName, want, strings.Join(names, ", "))
			}
			chosen = append(chosen, all[i])
		}
		return chosen, nil
	}
}
