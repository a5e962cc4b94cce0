package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	// Scripts compile against the runtime, so a change to it must void go test's cache.
	_ "github.com/gcfgen/gcfgen/runtime/gcf"
)

var update = flag.Bool("update", false, "rewrite the golden files inside testdata/*.txtar")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"gcfgen": main})
}

// TestScripts runs each scenario in a module example.com/m that depends on this
// checkout. A script that brings its own go.mod or go.work gets none.
func TestScripts(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "env", "-json", "GOMOD", "GOCACHE", "GOMODCACHE", "CGO_ENABLED").Output()
	if err != nil {
		t.Fatal(err)
	}
	var goEnv map[string]string
	if err := json.Unmarshal(out, &goEnv); err != nil {
		t.Fatal(err)
	}
	root := filepath.Dir(goEnv["GOMOD"])

	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Condition: func(name string) (bool, error) {
			if name != "cgo" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return goEnv["CGO_ENABLED"] == "1", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"crlf": crlf, "replace": replace},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars,
				"GOCACHE="+goEnv["GOCACHE"], "GOMODCACHE="+goEnv["GOMODCACHE"], "CGO_ENABLED="+goEnv["CGO_ENABLED"],
				"GOPROXY=off", "GOTOOLCHAIN=local", "GOFLAGS=-buildvcs=false",
				"LAW="+filepath.Join(root, "cmd", "gcfgen", "testdata", "law.go"),
			)
			if own, err := filepath.Glob(filepath.Join(env.WorkDir, "go.*")); err != nil || len(own) > 0 {
				return err
			}
			const goMod = "module example.com/m\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n"
			return os.WriteFile(filepath.Join(env.WorkDir, "go.mod"), fmt.Appendf(nil, goMod, "github.com/gcfgen/gcfgen", root), 0o644)
		},
	})
}

// crlf converts the line ends of files, as Git does on Windows.
func crlf(ts *testscript.TestScript, _ bool, files []string) {
	for _, name := range files {
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(strings.ReplaceAll(ts.ReadFile(name), "\n", "\r\n")), 0o644))
	}
}

// replace edits a file: replace FILE OLD NEW.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !found {
		ts.Fatalf("%s has no %s", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+args[2]+after), 0o644))
}
