//go:build !race

package memorytest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

const (
	childVariable = "GCF_MEMORY_CHILD"
	smallLimit    = 4 << 20
	defaultLimit  = 512 << 20
)

// outcome is how a call may end.
type outcome int

const (
	either outcome = iota
	finishes
	refused
)

// call encodes or decodes something under the given limit.
type call func(limit gcf.Option) error

// capped runs a call as a subtest in a new process, which must stay within the bound for a
// MaxOutputSize of limit. The call builds its own input, so that no other case pays for it.
func capped(t *testing.T, name string, limit int, want outcome, run call) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		if os.Getenv(childVariable) != "" {
			runCapped(t, limit, want, run)
			return
		}
		t.Parallel()
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
		child := exec.CommandContext(ctx, os.Args[0], "-test.v", "-test.run", pattern)
		child.Env = append(os.Environ(), childVariable+"=1", "GOMAXPROCS=2", "GOGC=100", "GOMEMLIMIT=off")
		out, err := child.CombinedOutput()
		report := regexp.MustCompile(`peak of .*`).Find(out)
		if err != nil || report == nil {
			t.Fatalf("%v\n%.1000s", err, out)
		}
		t.Logf("%s", report)
	})
}

func runCapped(t *testing.T, limit int, want outcome, run call) {
	t.Helper()
	bound := 2*limit + 64e6
	// The cap is on what is mapped, and Go maps more than it touches. What is touched is checked below.
	mapped := uint64(memory(t, "VmData") + bound + 64<<20)
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: mapped, Max: mapped}); err != nil {
		t.Fatal(err)
	}
	before := memory(t, "VmRSS")
	err := run(gcf.MaxOutputSize(limit))
	peak := memory(t, "VmHWM") - before
	t.Logf("peak of %d MB, error %.80v", peak/1e6, err)
	if peak > bound {
		t.Errorf("took %d bytes, want at most %d", peak, bound)
	}
	cause, ok := errors.AsType[*gcf.Error](err)
	if exceeded := ok && cause.Code == "limit_exceeded"; err != nil && (!exceeded || want == finishes) {
		t.Errorf("got %.300v", err)
	}
	if err == nil && want == refused {
		t.Error("got no error, want limit_exceeded")
	}
}

// memory returns one of the kernel's figures for this process, in bytes.
func memory(t *testing.T, name string) (size int) {
	t.Helper()
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(status), name+":")
	if _, err := fmt.Sscan(rest, &size); err != nil {
		t.Fatal(err)
	}
	return size << 10
}

// times repeats format, in which % stands for the index, with separator between. It leaves little
// garbage, which would count against the call.
func times(n int, format, separator string) string {
	parts := strings.Split(format, "%")
	text := make([]byte, 0, n*(len(format)+len(separator)+6*(len(parts)-1)))
	for i := range n {
		text = append(text, parts[0]...)
		for _, part := range parts[1:] {
			text = append(strconv.AppendInt(text, int64(i), 10), part...)
		}
		text = append(text, separator...)
	}
	return strings.TrimSuffix(string(text), separator)
}
