package delta_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

func TestGraphDeltaInEveryFormOfTheGrammar(t *testing.T) {
	p, c := pair[graph.Payload](delta.NoSizeGuard())
	_, full := exchange(t, p, c, chain(1), "full")
	want, canonical := exchange(t, p, c, chain(2), "delta")
	header, _, _ := strings.Cut(string(canonical), "\n")
	const symbol, edge = "@00 fn pkg.Function1 00.50 lsp 00\n", "pkg.Function0 -> pkg.Function1 calls\n"
	apply := func(body string) (graph.Payload, error) {
		c, _ := holding[graph.Payload](t, string(full))
		return c.Apply([]byte(header + "\n" + body))
	}
	got, err := apply("## removed [0]\n## added [1]{id}\n" + symbol + "## edges_added [?]\n" + edge + "##! summary counts=1\n")
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v and the error %v, want %v", got, err, want)
	}
	_, err = apply("## added [2]\n" + symbol + "## edges_added\n" + edge)
	wantError(t, err, "count_mismatch", "2 lines are declared")
	_, err = apply("## added\n" + symbol + "## edges_added [0]\n" + edge)
	wantError(t, err, "count_mismatch", "0 lines are declared")
	_, err = apply("## added\n" + symbol + "##! summary\n## edges_added\n" + edge)
	wantError(t, err, "malformed_line", "after its trailer")
}
