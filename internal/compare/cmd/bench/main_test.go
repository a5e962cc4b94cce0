package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/compare/speed"
	"github.com/gcfgen/gcfgen/internal/tests/testenv"
)

func TestEveryComparisonRunsOnTheChosenWorkload(t *testing.T) {
	t.Run("synthetic", func(t *testing.T) {
		t.Setenv("CI", "")
		report := everyComparison(t, "small", t.TempDir())
		if !strings.Contains(report, "The real workloads are left out") {
			t.Errorf("the report does not say what it lacks:\n%s", report)
		}
	})
	// One is a slice, and the other a struct that embeds types with methods.
	for _, name := range []string{"pulls", "nodes"} {
		t.Run(name, func(t *testing.T) { everyComparison(t, name, testenv.Shared(t, "responses")) })
	}
}

func everyComparison(t *testing.T, name, responses string) string {
	t.Helper()
	var out strings.Builder
	svg := filepath.Join(t.TempDir(), "speed.svg")
	var names []string
	for _, c := range speed.Comparisons() {
		names = append(names, c.Name)
	}
	if err := run([]string{"-workloads=" + name, "-time=1ms", "-svg=" + svg, "-ops=" + strings.Join(names, ",")}, responses, &out); err != nil {
		t.Fatal(err)
	}
	report := out.String()
	// Each comparison has a table of times and one of memory, and the summary comes last.
	if got, want := strings.Count(report, "\n| "+name+" "), 2*len(speed.Comparisons())+1; got != want {
		t.Errorf("%d rows for %s, want %d:\n%s", got, name, want, report)
	}
	if picture, err := os.ReadFile(svg); err != nil || !strings.Contains(string(picture), ">"+name+"<") {
		t.Errorf("the chart lacks the workload: %v\n%s", err, picture)
	}
	if strings.Contains(report, "| flat ") {
		t.Errorf("flat ran without being chosen:\n%s", report)
	}
	return report
}

func TestCINeedsTheRealWorkloads(t *testing.T) {
	t.Setenv("CI", "true")
	err := run([]string{"-workloads=small", "-ops=encode", "-time=1ms"}, t.TempDir(), io.Discard)
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want an error that names the missing file", err)
	}
}

func TestBadArguments(t *testing.T) {
	t.Setenv("CI", "")
	for arg, want := range map[string]string{
		"-workloads=flat,tiny": `unknown name "tiny"; choose from flat, small`,
		"-ops=":                `unknown name ""; choose from generator, encode, decode`,
		"-time=0":              "must be positive",
		"flat":                 `unexpected argument "flat"`,
	} {
		if err := run([]string{arg}, t.TempDir(), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", arg, err, want)
		}
	}
}
