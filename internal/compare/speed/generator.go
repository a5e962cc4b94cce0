package speed

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gcfgen/gcfgen/internal/compare/corpus"
)

// generatorRuns is how many runs of a generator are timed, after one that warms the build cache.
const generatorRuns = 3

const generatorLegend = `## gcfgen against easyjson

Each figure is the median of %d runs with a warm build cache and no earlier output. Memory is the peak
of the largest process, the go command's children included. A ratio is gcfgen's figure over easyjson's.
A go-github package declares "type T struct{ github.T }" for some of the structs, evenly spread; they reach others.

`

// A tool is a generator, and how to run it on types.go.
type tool struct {
	name, output string
	args         []string
}

var tools = []tool{
	{"gcfgen", "gcf_gen.go", nil},
	{"easyjson", "types_easyjson.go", []string{"types.go"}},
}

// unsupported are the go-github structs that a tool refuses. Both refuse an
// *http.Response, and easyjson an interface with methods.
var unsupported = []string{"AbuseRateLimitError", "RateLimitError", "AuditLogStreamConfig"}

// An input is a package to generate for.
type input struct{ name, source string }

// A cost is what the runs of one tool on one input took and made.
type cost struct {
	seconds, megabytes []float64
	bytes, lines       float64
}

// Generators times gcfgen and easyjson on packages of growing size, and returns a Markdown section.
func Generators(ctx context.Context) (string, error) {
	structs, err := corpus.Structs(ctx, corpus.GitHub)
	if err != nil {
		return "", err
	}
	structs = slices.DeleteFunc(structs, func(s string) bool { return slices.Contains(unsupported, s) })
	inputs := []input{localTypes(20)}
	for _, n := range []int{20, len(structs) / 8, len(structs) / 4, len(structs) / 2, len(structs)} {
		inputs = append(inputs, gitHubTypes(structs, n))
	}
	rows := [][]string{{"types", "seconds", "peak MB", "output kB", "output lines"}}
	for _, in := range inputs {
		costs, err := in.measure(ctx, generatorRuns)
		if err != nil {
			return "", fmt.Errorf("%s: %w", in.name, err)
		}
		ours, theirs := costs[0], costs[1]
		rows = append(rows, []string{
			in.name,
			versus(2, median(ours.seconds), median(theirs.seconds)),
			versus(0, median(ours.megabytes), median(theirs.megabytes)),
			versus(0, ours.bytes/1000, theirs.bytes/1000),
			versus(0, ours.lines, theirs.lines),
		})
	}
	return fmt.Sprintf(generatorLegend, generatorRuns) + table(rows), nil
}

func versus(decimals int, ours, theirs float64) string {
	if theirs == 0 {
		return "unknown"
	}
	return fmt.Sprintf("%.*f / %.*f (%.2f)", decimals, ours, decimals, theirs, ours/theirs)
}

// selection makes both tools generate for the declaration below it.
const selection = "\n//easyjson:json\n//go:generate go tool gcfgen\n"

// localTypes declares n structs with the common kinds of field, each reaching the next.
func localTypes(n int) input {
	fields := []string{"ID int64", "Name string", "Score float64", "Open bool", "Updated time.Time", "Tags []string", "Labels map[string]string"}
	var source strings.Builder
	source.WriteString("package types\n\nimport \"time\"\n")
	for i := range n {
		fmt.Fprintf(&source, "%stype Record%d struct {\n", selection, i)
		next := fmt.Sprint("Record", (i+1)%n)
		for j, field := range slices.Concat(fields, []string{"Parent *" + next, "Children []" + next}) {
			name := strings.ToLower(strings.Fields(field)[0])
			fmt.Fprintf(&source, "\t%s `json:\"%s%s\"`\n", field, name, []string{"", "", ",omitempty"}[j%3])
		}
		source.WriteString("}\n")
	}
	return input{fmt.Sprintf("local-%d", n), source.String()}
}

func gitHubTypes(structs []string, n int) input {
	var source strings.Builder
	fmt.Fprintf(&source, "package types\n\nimport %q\n", corpus.GitHub)
	for i := range n {
		fmt.Fprintf(&source, "%stype %s struct{ github.%[2]s }\n", selection, structs[i*len(structs)/n])
	}
	return input{fmt.Sprintf("go-github-%d", n), source.String()}
}

// measure returns a cost for each of tools. They take turns, so that both meet the same machine.
func (in input) measure(ctx context.Context, runs int) ([]cost, error) {
	dir, err := corpus.Package(ctx, in.name, map[string]string{"types.go": in.source})
	if err != nil {
		return nil, err
	}
	costs := make([]cost, len(tools))
	for round := range runs + 1 {
		for i, t := range tools {
			if round == 1 {
				costs[i] = cost{}
			}
			if err := t.run(ctx, dir, &costs[i]); err != nil {
				return nil, fmt.Errorf("%s: %w", t.name, err)
			}
		}
	}
	return costs, nil
}

// run adds one run to c, and removes its output.
func (t tool) run(ctx context.Context, dir string, c *cost) error {
	// Building the tool is not part of its run.
	binary, err := corpus.Go(ctx, dir, "tool", "-n", t.name)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, binary, t.args...)
	cmd.Dir = dir
	start := time.Now()
	printed, err := cmd.CombinedOutput()
	elapsed := time.Since(start)
	if err != nil {
		err = fmt.Errorf("%w\n%s", err, printed)
	}
	output := filepath.Join(dir, t.output)
	code, errRead := os.ReadFile(output)
	if err := errors.Join(err, errRead, os.Remove(output)); err != nil {
		return err
	}
	c.seconds = append(c.seconds, elapsed.Seconds())
	c.megabytes = append(c.megabytes, peakBytes(cmd.ProcessState)/1e6)
	c.bytes, c.lines = float64(len(code)), float64(bytes.Count(code, []byte("\n")))
	return nil
}
