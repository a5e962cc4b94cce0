package conformance

import (
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func init() {
	operations["encode"] = runEncode
	operations["encode-error"] = runEncodeError
	operations["decode"] = runDecode
	operations["error"] = runError
	operations["roundtrip"] = runRoundTrip
	operations["roundtrip-wire"] = runRoundTripWire
}

func runEncode(t *testing.T, f *fixture) {
	f.wantBytes(t, convert(t, gcf.FromJSON, f.Input))
}

func runEncodeError(t *testing.T, f *fixture) {
	_, err := gcf.FromJSON(f.Input, gcf.Canonical())
	f.wantError(t, err)
}

func runDecode(t *testing.T, f *fixture) {
	// Some fixtures sort the keys that they expect, so order counts only where it is the subject.
	equal := jsontest.Equal
	if strings.Contains(f.name, "order") {
		equal = jsontest.EqualInOrder
	}
	if err := equal(convert(t, gcf.ToJSON, f.payload(t)), f.Expected); err != nil {
		t.Error(err)
	}
}

func runError(t *testing.T, f *fixture) {
	_, err := gcf.ToJSON(f.payload(t))
	f.wantError(t, err)
}

// A table gives all its rows one key order, so a round trip may reorder keys.
func runRoundTrip(t *testing.T, f *fixture) {
	payload := convert(t, gcf.FromJSON, f.Input)
	f.wantBytes(t, payload)
	if err := jsontest.Equal(convert(t, gcf.ToJSON, payload), f.Input); err != nil {
		t.Error(err)
	}
}

func runRoundTripWire(t *testing.T, f *fixture) {
	f.wantBytes(t, convert(t, gcf.FromJSON, convert(t, gcf.ToJSON, f.payload(t))))
}

func convert(t *testing.T, bridge func([]byte, ...gcf.Option) ([]byte, error), in []byte) []byte {
	t.Helper()
	out, err := bridge(in, gcf.Canonical())
	if err != nil {
		t.Fatalf("%v\ninput: %s", err, in)
	}
	return out
}
