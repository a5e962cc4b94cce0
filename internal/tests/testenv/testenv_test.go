package testenv_test

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
)

// recorder notes how a test would have ended.
type recorder struct {
	testing.TB
	outcome string
}

func (r *recorder) Fatalf(string, ...any) { r.outcome = "failed"; runtime.Goexit() }
func (r *recorder) Skipf(string, ...any)  { r.outcome = "skipped"; runtime.Goexit() }

func outcome(t *testing.T, find func(testing.TB) string) string {
	t.Helper()
	r := &recorder{TB: t}
	done := make(chan struct{})
	go func() {
		defer close(done)
		r.outcome = find(r)
	}()
	<-done
	return r.outcome
}

func TestMissingResourceSkipsExceptInCI(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	shared := func(tb testing.TB) string { return testenv.Shared(tb, "no such directory") }
	redis := func(tb testing.TB) string { return testenv.Redis(tb).Addr }
	for ci, want := range map[string]string{"": "skipped", "true": "failed"} {
		t.Setenv("CI", ci)
		for name, find := range map[string]func(testing.TB) string{"Shared": shared, "Node": testenv.Node, "Redis": redis} {
			if got := outcome(t, find); got != want {
				t.Errorf("%s with CI=%q: %s, want %s", name, ci, got, want)
			}
		}
	}
}

func TestSharedIsBesideTheRepository(t *testing.T) {
	base := t.TempDir()
	want := filepath.Join(base, "shared", "fixtures")
	nested := filepath.Join(base, "clone", "internal", "nested")
	for _, dir := range []string{want, nested, filepath.Join(base, "clone", "internal", "tests", "testenv")} {
		if err := os.MkdirAll(dir, 0o750); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(nested)
	if got := outcome(t, func(tb testing.TB) string { return testenv.Shared(tb, "fixtures") }); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCheckRepeatsItself(t *testing.T) {
	var runs [2][]int
	for i := range runs {
		testenv.Check(t, func(t *rapid.T) { runs[i] = append(runs[i], rapid.Int().Draw(t, "n")) })
	}
	if os.Getenv("RAPID_SEED") == "0" || slices.Contains(os.Args, "-rapid.seed=0") {
		t.Skip("a random seed was asked for")
	}
	if len(runs[0]) == 0 || !slices.Equal(runs[0], runs[1]) {
		t.Errorf("two runs with seed %v drew different values", flag.Lookup("rapid.seed").Value)
	}
}
