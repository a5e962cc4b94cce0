package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/examples/internal/model"
)

// TestMain doubles as the model command.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "model" {
		os.Exit(m.Run())
	}
	switch os.Args[2] {
	case "gcf-only":
		fmt.Println(readGCF(os.Stdin))
	case "reader", "no-references", "wrong":
		fmt.Println(readFile(os.Stdin, os.Args[2]))
	case "broken":
		fmt.Fprintln(os.Stderr, "no such model")
		os.Exit(3)
	case "slow":
		time.Sleep(time.Minute)
	}
}

// readGCF answers from the prompt alone, if its payload is GCF.
func readGCF(stdin io.Reader) string {
	prompt, err := io.ReadAll(stdin)
	if err != nil {
		return err.Error()
	}
	parts := strings.Split(string(prompt), "\n\n")
	var g Graph
	if g.UnmarshalGCF([]byte(parts[1]+"\n")) == nil {
		for _, q := range questions(&g) {
			if strings.HasPrefix(parts[2], q.text) {
				return "ANSWER: " + strings.Join(q.truth, ", ")
			}
		}
	}
	return "ANSWER: 200"
}

func standIn(behaviour string) config {
	return config{model: model.Command{Args: []string{os.Args[0], "model", behaviour}, Timeout: time.Minute}, seed: 1, questions: 8}
}

func TestRun(t *testing.T) {
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	c := standIn("gcf-only")
	c.saveDir = t.TempDir()
	var out strings.Builder
	if err := c.run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"gcf: 6 of 6 right", "json: 1 of 6 right", `json-targets     wrong    want 166; got "200"`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
	if reply, err := os.ReadFile(filepath.Join(c.saveDir, "gcf-symbols.reply")); string(reply) != "ANSWER: 500\n" {
		t.Errorf("saved %q, %v", reply, err)
	}
}

func TestFailingCommandIsNotScored(t *testing.T) {
	slow := standIn("slow")
	slow.model.Timeout = 50 * time.Millisecond
	for want, c := range map[string]config{
		"no such model":  standIn("broken"),
		"printed no":     standIn("silent"),
		"raise -timeout": slow,
		"absent":         {model: model.Command{Args: []string{filepath.Join(t.TempDir(), "absent")}, Timeout: time.Minute}},
	} {
		var out strings.Builder
		if err := c.run(t.Context(), &out); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("got %v and %q, want only an error with %q", err, &out, want)
		}
	}
}

func TestBothPromptsHoldTheSameGraph(t *testing.T) {
	for seed := range uint64(5) {
		c := config{seed: seed, saveDir: t.TempDir()}
		if err := c.run(t.Context(), io.Discard); err != nil {
			t.Fatal(err)
		}
		payload := func(name string) []byte {
			prompt, err := os.ReadFile(filepath.Join(c.saveDir, name))
			if err != nil {
				t.Fatal(err)
			}
			return []byte(strings.Split(string(prompt), "\n\n")[1] + "\n")
		}
		var fromGCF, fromJSON Graph
		if err := fromGCF.UnmarshalGCF(payload("gcf-edges.prompt")); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(payload("json-edges.prompt"), &fromJSON); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(fromGCF, fromJSON) {
			t.Errorf("seed %d: the graphs differ, or their order does", seed)
		}
		best := 0
		for _, s := range fromGCF.Symbols {
			if s.Score >= 0.99 {
				best++
			}
		}
		if len(fromGCF.Symbols) != 500 || len(fromGCF.Edges) != 200 || best != 1 {
			t.Errorf("seed %d: %d symbols, %d edges, %d best", seed, len(fromGCF.Symbols), len(fromGCF.Edges), best)
		}
	}
}
