// Bench times gcfgen beside its peers and prints the results as Markdown.
//
// Usage:
//
//	go run ./cmd/bench [-workloads pods,flat] [-ops encode,decode] [-time 2s] [-svg speed.svg]
//
// Run it in internal/compare. The real workloads need the directory "shared" beside
// the repository; without it they are left out, which is an error if CI=true.
// With -tags purego it times the portable code, against goccy alone.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"

	"github.com/gcfgen/gcfgen/internal/compare/codec"
	"github.com/gcfgen/gcfgen/internal/compare/speed"
	"github.com/gcfgen/gcfgen/internal/compare/workload"
	"github.com/gcfgen/gcfgen/internal/compare/workload/recorded"
)

func main() {
	if err := run(os.Args[1:], "../../../shared/responses", os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// A section is a part of the report.
type section struct {
	name string
	run  func(workloads []workload.Workload, d time.Duration) (markdown string, err error)
}

func sections(summary *speed.Summary, responses string) []section {
	// The generator comes first, because the peak memory of a child process starts at its parent's.
	all := []section{{"generator", func([]workload.Workload, time.Duration) (string, error) {
		return speed.Generators(context.Background())
	}}}
	for _, c := range speed.Comparisons() {
		all = append(all, section{c.Name, func(workloads []workload.Workload, d time.Duration) (string, error) {
			common := len(workloads)
			if strings.HasPrefix(c.Name, "budget") {
				workloads = slices.Concat(workloads, workload.Large())
			}
			results := make([]speed.Result, len(workloads))
			for i, w := range workloads {
				var err error
				results[i], err = c.Run(w, d)
				if err != nil {
					return "", err
				}
			}
			summary.Add(c, results[:common])
			return c.Markdown(results), nil
		}})
	}
	return append(all,
		section{"convert", func(_ []workload.Workload, d time.Duration) (string, error) { return speed.Conversions(responses, d) }},
		section{"large-graphs", func(_ []workload.Workload, d time.Duration) (string, error) { return speed.LargeGraphs(50_000, d) }},
		section{"streams", func([]workload.Workload, time.Duration) (string, error) { return speed.Streams(1_000_000) }},
	)
}

func run(args []string, responses string, out io.Writer) error {
	loads, err := recorded.Load(responses)
	if errors.Is(err, fs.ErrNotExist) && os.Getenv("CI") != "true" {
		_, err = fmt.Fprintf(out, "**The real workloads are left out: %v.**\n\n", err)
	}
	if err != nil {
		return fmt.Errorf("real workloads: %w", err)
	}
	var summary speed.Summary
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	chosenWorkloads := listFlag(flags, "workloads", append(loads, workload.All()...), func(w workload.Workload) string { return w.Name })
	chosenSections := listFlag(flags, "ops", sections(&summary, responses), func(s section) string { return s.name })
	duration := flags.Duration("time", time.Second, "how long to time each contender on each workload")
	svg := flags.String("svg", "", "write a chart of encode and decode to this `file`")
	if err := flags.Parse(args); err != nil {
		return err
	}
	workloads, errWorkloads := chosenWorkloads()
	chosen, errOps := chosenSections()
	switch err := errors.Join(errWorkloads, errOps); {
	case err != nil:
		return err
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q; choose with -workloads and -ops", flags.Arg(0))
	case *duration <= 0:
		return errors.New("-time must be positive")
	}

	fmt.Fprintf(out, "%s %s/%s, %s, GOMAXPROCS %d, %v for each figure.\n\n%s\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, cpuid.CPU.BrandName, runtime.GOMAXPROCS(0), *duration, speed.Legend)
	if !codec.SonicIsNative {
		fmt.Fprintln(out, "\n**sonic does not support this platform: its figures are those of encoding/json.**")
	}
	for _, s := range chosen {
		markdown, err := s.run(workloads, *duration)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprint(out, "\n", markdown); err != nil {
			return err
		}
	}
	if _, err := fmt.Fprint(out, summary.Markdown()); err != nil || *svg == "" {
		return err
	}
	picture, err := summary.SVG()
	if err != nil {
		return err
	}
	return os.WriteFile(*svg, picture, 0o666)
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
