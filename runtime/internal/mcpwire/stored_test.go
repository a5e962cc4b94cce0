package mcpwire

import (
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/tests/storedtest"
)

func TestStoredFields(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{storedtest.Fields[answer](), "{Tool string, Text string, IsValue bool, AsJSON bool, Tokens int}"},
		{storedtest.Fields[conversation](), "{Session {Entries []{ID uint32, Kind string, Name string, Provenance string, Score float64}, " +
			"First uint32, Next uint32, Began time, Used time}, Results []{Token string, Arrived string}}"},
	} {
		if c.got != c.want {
			t.Errorf("stores hold records of the form\n%s\nwhich cannot be read as\n%s", c.want, c.got)
		}
	}
}
