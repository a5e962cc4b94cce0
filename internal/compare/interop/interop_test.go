package interop

import (
	_ "embed"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/compare/node"
	"github.com/gcfgen/gcfgen/internal/tests/testenv"
)

//go:embed sdk.mjs
var script string

var (
	seed  = flag.Uint64("interop.seed", 1, "the seed of the generated values")
	scale = flag.Int("interop.scale", 1, "multiplies the number of values")

	mostValues = math.MaxInt // of one format, before scaling
)

// format is one kind of payload that both sides write and read.
type format struct {
	name       string // also its name in sdk.mjs
	values     int    // how many must agree with no exemption
	generate   func(*testing.T, random) *trial
	layouts    map[string]string // for each, a pattern that the agreeing payloads must reach
	exemptions []exemption
}

// trial is one value, as the SDK takes it and as gcfgen wrote it.
type trial struct {
	Input any      `json:"input"`
	Ours  []string `json:"ours"`
	// read has gcfgen decode payloads, and fails unless they hold the value.
	read func(payloads []string) error
	// onlyRead marks a layout that the SDK does not write.
	onlyRead bool
	answer
}

// answer is the SDK's part of a trial.
type answer struct {
	Theirs  []string `json:"theirs,omitempty"`
	Misread string   `json:"misread,omitempty"`
}

// checks is a set of the things that are asked of a trial.
type checks uint8

const (
	sameBytes checks = 1 << iota
	sdkReads
	weRead
)

func startSDK(t *testing.T) *node.Process {
	testenv.NPM(t, "@blackwell-systems/gcf")
	sdk, err := node.Start(script)
	must(t, err)
	t.Cleanup(func() { must(t, sdk.Close()) })
	return sdk
}

// ask fills in the SDK's part of each trial.
func ask(t *testing.T, sdk *node.Process, format string, trials []*trial) {
	answers := make([]answer, 0, len(trials))
	must(t, sdk.Call(map[string]any{"format": format, "trials": trials}, &answers))
	for i, tr := range trials {
		tr.answer = answers[i]
	}
}

func TestInterop(t *testing.T) {
	sdk := startSDK(t)
	for _, f := range []format{generic, compact, graphs, graphDeltas, setDeltas, sessions, graphStreams, tableStreams} {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			f.run(t, sdk)
		})
	}
}

func (f *format) run(t *testing.T, sdk *node.Process) {
	const batch = 100
	r, seen := random{rand.New(rand.NewPCG(*seed, 0))}, newTally(f)
	for want := min(f.values, mostValues) * *scale; seen.agreed < want; {
		if t.Failed() || seen.total > 10*want {
			t.Fatalf("stopped after %d values, of which %d agree", seen.total, seen.agreed)
		}
		trials := make([]*trial, batch)
		for i := range trials {
			trials[i] = f.generate(t, r)
		}
		ask(t, sdk, f.name, trials)
		for _, tr := range trials {
			seen.judge(t, tr)
		}
	}
	seen.report(t)
}

// verify returns the checks that tr fails, and why. gcfgen must always read its own payloads.
func (tr *trial) verify(t *testing.T) (failed checks, reasons []string) {
	err := tr.read(tr.Ours)
	if err != nil {
		t.Errorf("gcfgen misreads itself: %v\n%s", err, tr)
	}
	if !tr.onlyRead && !slices.Equal(tr.Ours, tr.Theirs) {
		failed, reasons = sameBytes, []string{"the bytes differ"}
		err = tr.read(tr.Theirs)
	}
	if err != nil {
		failed, reasons = failed|weRead, append(reasons, "gcfgen misreads the SDK: "+err.Error())
	}
	if tr.Misread != "" {
		failed, reasons = failed|sdkReads, append(reasons, "the SDK misreads gcfgen: "+tr.Misread)
	}
	return failed, reasons
}

func (tr *trial) String() string {
	return fmt.Sprintf("value: %+v\ngcfgen:\n%sSDK:\n%s", tr.Input, strings.Join(tr.Ours, ""), strings.Join(tr.Theirs, ""))
}

func must(t *testing.T, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}
