package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"gcf": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			// The race detector otherwise waits for a second at the exit of each command.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Condition: func(condition string) (bool, error) {
			if condition != "root" {
				return false, fmt.Errorf("unknown condition %q", condition)
			}
			return os.Geteuid() == 0, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "resave": resave},
	})
}

// exits runs "exits status program args...", since "! exec" accepts any failure.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// resave runs "resave from to change...", for the files that an archive cannot hold.
func resave(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	for _, name := range args[2:] {
		change, ok := changes[name]
		if !ok {
			ts.Fatalf("unknown change %q", name)
		}
		text = change(text)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(text), 0o666))
}

var changes = map[string]func(string) string{
	"bom":     func(s string) string { return "\uFEFF" + s },
	"crlf":    strings.NewReplacer("\n", "\r\n").Replace,
	"spaced":  strings.NewReplacer("\n", "\n\n").Replace,
	"chop":    func(s string) string { return s[:len(s)-1] },
	"twice":   func(s string) string { return s + s },
	"nest":    strings.NewReplacer("[", strings.Repeat("[", 1000), "]", strings.Repeat("]", 1000)).Replace,
	"latin1":  strings.NewReplacer("é", "\xe9").Replace,
	"utf16le": func(s string) string { return codeUnits(binary.LittleEndian, utf16.Encode([]rune(s))) },
	"utf16be": func(s string) string { return codeUnits(binary.BigEndian, utf16.Encode([]rune(s))) },
}

func codeUnits(order binary.ByteOrder, text []uint16) string {
	data, err := binary.Append(nil, order, text)
	if err != nil {
		panic(err)
	}
	return string(data)
}
