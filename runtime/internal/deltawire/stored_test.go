package deltawire

import (
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/tests/storedtest"
)

func TestStoredFields(t *testing.T) {
	const fingerprints = "[]{Name string, Hash string, Members []fingerprint}"
	for _, c := range []struct{ got, want string }{
		{storedtest.Fields[base[int]](), "{Kind int, Version int, Since {Deltas int, Bytes int}, Ambiguous time}"},
		{storedtest.Fields[set](), "{Root string, Schema {Columns []string, Key int}, Text string, Ends []uint32}"},
		{storedtest.Fields[tree](), "{Root string, List {Path []string, Key []string}, HasRows bool, Rows " + fingerprints + ", Around " + fingerprints + "}"},
		{storedtest.Fields[normalGraph](), "{Content {PackRoot string, Tool string, Budget int, Tokens int, " +
			"Symbols []{Name string, Kind string, Provenance string, Score float64, Distance int}, " +
			"Edges []{Source string, Target string, Type string, Status string}}}"},
	} {
		if c.got != c.want {
			t.Errorf("stores hold records of the form\n%s\nwhich cannot be read as\n%s", c.want, c.got)
		}
	}
}
