package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/compare/speed"
)

func TestEveryComparisonRunsOnTheChosenWorkload(t *testing.T) {
	var out strings.Builder
	svg := filepath.Join(t.TempDir(), "speed.svg")
	var names []string
	for _, c := range speed.Comparisons() {
		names = append(names, c.Name)
	}
	if err := run([]string{"-workloads=small", "-time=1ms", "-svg=" + svg, "-ops=" + strings.Join(names, ",")}, &out); err != nil {
		t.Fatal(err)
	}
	report := out.String()
	// Each comparison has a table of times and one of memory, and the summary comes last.
	if got, want := strings.Count(report, "\n| small "), 2*len(speed.Comparisons())+1; got != want {
		t.Errorf("%d rows for small, want %d:\n%s", got, want, report)
	}
	if picture, err := os.ReadFile(svg); err != nil || !strings.Contains(string(picture), ">small<") {
		t.Errorf("the chart lacks the workload: %v\n%s", err, picture)
	}
	if strings.Contains(report, "| flat ") {
		t.Errorf("flat ran without being chosen:\n%s", report)
	}
}

func TestBadArguments(t *testing.T) {
	for arg, want := range map[string]string{
		"-workloads=flat,tiny": `unknown name "tiny"; choose from flat, small`,
		"-ops=":                `unknown name ""; choose from generator, encode, decode`,
		"-time=0":              "must be positive",
		"flat":                 `unexpected argument "flat"`,
	} {
		if err := run([]string{arg}, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", arg, err, want)
		}
	}
}
