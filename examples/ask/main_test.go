package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/examples/internal/model"
)

// TestMain doubles as the model command. Its arguments are a directory, in which it keeps each
// prompt, and its replies in turn. With none left it fails.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "model" {
		os.Exit(m.Run())
	}
	dir, replies := os.Args[2], os.Args[3:]
	earlier, err := os.ReadDir(dir)
	if err != nil {
		log.Fatal(err)
	}
	prompt, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(len(earlier))), prompt, 0o666); err != nil {
		log.Fatal(err)
	}
	if len(earlier) >= len(replies) {
		log.Fatal("out of credit")
	}
	fmt.Print(replies[len(earlier)])
}

// converse runs the example against a model with these replies, and returns the prompts that it got.
func converse(t *testing.T, replies ...string) (output string, prompts []string, err error) {
	t.Helper()
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	dir := t.TempDir()
	var out strings.Builder
	err = run(t.Context(), &out, model.Command{Args: append([]string{os.Args[0], "model", dir}, replies...), Timeout: time.Minute}, "Move the blog")
	for {
		prompt, errRead := os.ReadFile(filepath.Join(dir, fmt.Sprint(len(prompts))))
		if errRead != nil {
			return out.String(), prompts, err
		}
		prompts = append(prompts, string(prompt))
	}
}

const (
	good = "Here is the plan:\n\n```\nGCF profile=generic\ngoal=Move the blog to a new host\n## steps [2]{title,priority,hours,risk}\n" +
		"Copy the posts|must|1.5|~\nSwitch the DNS record|must|0.5|Caches keep the old address\n```\n"
	printed = "Move the blog to a new host\n1. Copy the posts (must, 1.5 h)\n2. Switch the DNS record (must, 0.5 h)\n   Risk: Caches keep the old address\n"
)

func TestRightTheFirstTime(t *testing.T) {
	output, prompts, err := converse(t, good)
	if err != nil || output != printed || len(prompts) != 1 {
		t.Fatalf("got %q and %v after %d prompts", output, err, len(prompts))
	}
	for _, want := range []string{"Move the blog", "{title,priority,hours,risk}", "An estimate for one person", "must", "should", "could"} {
		if !strings.Contains(prompts[0], want) {
			t.Errorf("no %q in:\n%s", want, prompts[0])
		}
	}
}

func TestRightAfterTheRetry(t *testing.T) {
	for fault, bad := range map[string]string{
		"count_mismatch": strings.Replace(good, "[2]", "[3]", 1),
		"goal":           strings.Replace(good, "goal=Move the blog to a new host\n", "", 1),
		"danger":         strings.Replace(good, "risk", "danger", 1),
		// The first row's risk must not outlive its reply.
		`steps[0].priority is "urgent"`: strings.Replace(good, "must|1.5|~", "urgent|1.5|Stale", 1),
		"missing_header":                "I would rather not.\n",
	} {
		output, prompts, err := converse(t, bad, good)
		if err != nil || output != printed || len(prompts) != 2 {
			t.Errorf("%s: got %q and %v after %d prompts", fault, output, err, len(prompts))
			continue
		}
		added, repeats := strings.CutPrefix(prompts[1], prompts[0])
		_, afterReply, quotes := strings.Cut(added, bad)
		if !repeats || !quotes || !strings.Contains(afterReply, fault) {
			t.Errorf("want the first prompt, the reply and %q in:\n%s", fault, prompts[1])
		}
	}
}

func TestFailures(t *testing.T) {
	short, wordy := strings.Replace(good, "[2]", "[3]", 1), strings.Replace(good, "1.5", "two", 1)
	for _, c := range []struct {
		replies []string
		prompts int
		want    string
	}{
		{[]string{short, wordy, good}, 2, `steps[0].hours: cannot decode "two"`},
		{nil, 1, "out of credit"},
		{[]string{short}, 2, "out of credit"},
		{[]string{"\n", good}, 1, "printed no reply"},
	} {
		output, prompts, err := converse(t, c.replies...)
		if err == nil || !strings.Contains(err.Error(), c.want) || output != "" || len(prompts) != c.prompts {
			t.Errorf("got %q and %v after %d prompts, want only an error with %q after %d", output, err, len(prompts), c.want, c.prompts)
		}
	}
}

func TestMissingCommand(t *testing.T) {
	absent := filepath.Join(t.TempDir(), "absent")
	err := run(t.Context(), io.Discard, model.Command{Args: []string{absent}, Timeout: time.Minute}, "Move the blog")
	if err == nil || !strings.Contains(err.Error(), absent) {
		t.Errorf("got %v, want an error that names the command", err)
	}
}
