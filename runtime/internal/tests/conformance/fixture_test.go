package conformance

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// A fixture keeps its values as raw JSON, since key order and the spelling of
// numbers are part of what it tests.
type fixture struct {
	Operation     string          `json:"operation"`
	Input         json.RawMessage `json:"input"`
	InputBase64   []byte          `json:"inputBase64"`
	Expected      json.RawMessage `json:"expected"`
	ExpectedError string          `json:"expectedError"`

	name string // folder and file, without the extension
	raw  []byte // the whole file, for operations with fields of their own
}

func loadFixtures(t *testing.T) []*fixture {
	t.Helper()
	dir := testenv.Shared(t, "conformance")
	paths, err := filepath.Glob(filepath.Join(dir, "*", "*.json"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures in %s (%v)", dir, err)
	}
	fixtures := make([]*fixture, len(paths))
	for i, path := range paths {
		f := &fixture{name: filepath.Base(filepath.Dir(path)) + "/" + strings.TrimSuffix(filepath.Base(path), ".json")}
		if f.raw, err = os.ReadFile(path); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(f.raw, f); err != nil {
			t.Fatalf("%s: %v", f.name, err)
		}
		fixtures[i] = f
	}
	return fixtures
}

// operation names the function that runs f. The two profiles share the names
// encode, decode and error, so those get a prefix where the payload is a graph.
func (f *fixture) operation() string {
	const graphPayload = `"GCF profile=graph`
	switch f.Operation {
	case "encode":
		if bytes.HasPrefix(f.Expected, []byte(graphPayload)) {
			return "graph-encode"
		}
	case "decode", "error":
		// A header is read before its profile matters.
		if bytes.HasPrefix(f.Input, []byte(graphPayload)) && f.ExpectedError != "duplicate_header_field" {
			return "graph-" + f.Operation
		}
	}
	return f.Operation
}

// payload returns the input of a fixture that starts from GCF.
func (f *fixture) payload(t *testing.T) []byte {
	t.Helper()
	if f.InputBase64 != nil {
		return f.InputBase64
	}
	return []byte(text(t, f.Input))
}

func (f *fixture) wantBytes(t *testing.T, got []byte) {
	t.Helper()
	if want := text(t, f.Expected); string(got) != want {
		t.Errorf("bytes differ\n got: %q\nwant: %q", got, want)
	}
}

// wantError compares categories. A few fixtures give a phrase of the message instead.
func (f *fixture) wantError(t *testing.T, err error) {
	t.Helper()
	// Some operations of the fixtures have no public call, and go to the engine.
	if internal, ok := errors.AsType[*fault.Error](err); ok {
		err = fault.AsError(internal)
	}
	got, ok := errors.AsType[*gcf.Error](err)
	if !ok {
		t.Fatalf("got error %v, want a *gcf.Error for %q", err, f.ExpectedError)
	}
	isPhrase := strings.Contains(f.ExpectedError, " ")
	if got.Code != f.ExpectedError && (!isPhrase || !strings.Contains(got.Error(), f.ExpectedError)) {
		t.Errorf("got error %q, want %q", got, f.ExpectedError)
	}
}

func text(t *testing.T, value json.RawMessage) string {
	t.Helper()
	var s string
	if err := json.Unmarshal(value, &s); err != nil {
		t.Fatalf("fixture holds %s where a string belongs: %v", value, err)
	}
	return s
}
