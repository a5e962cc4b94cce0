package gcf_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

func TestATypeRevealsTruncation(t *testing.T) {
	for input, into := range map[string]any{
		"GCF profile=generic":          new([]pair),
		"GCF profile=generic\n":        new([]pair),
		"GCF profile=generic\n## Rows": new(struct{ Rows []pair }),
	} {
		if err := gcf.Unmarshal([]byte(input), into); !errors.Is(err, gcf.ErrTruncated) {
			t.Errorf("%q: got %v", input, err)
		}
	}
	if err := gcf.Unmarshal([]byte("GCF profile=generic\n## Rows\n"), new(struct{ Rows []pair })); err == nil || errors.Is(err, gcf.ErrTruncated) {
		t.Errorf("a whole section: got %v", err)
	}
}

// checkPrefixes checks that every prefix of input from an offset on is truncated, and that items finds
// only the first items of the whole value in what is salvaged.
func checkPrefixes[T, E any](t *testing.T, input string, from int, items func(T) []E, opts ...gcf.Option) {
	t.Helper()
	opts = append(opts, gcf.Salvage())
	var whole T
	if err := gcf.Unmarshal([]byte(input), &whole, opts...); err != nil {
		t.Fatal(err)
	}
	for end := from; end < len(input); end++ {
		var part T
		err := gcf.Unmarshal([]byte(input[:end]), &part, opts...)
		if got := items(part); !errors.Is(err, gcf.ErrTruncated) || len(got) > 0 && !reflect.DeepEqual(got, items(whole)[:len(got)]) {
			t.Fatalf("%q: got %v, %v", input[:end], got, err)
		}
	}
}

func TestEveryPrefixIsSalvaged(t *testing.T) {
	const streamed = "GCF profile=generic\n## [?]{id,name}\n1|a\n2|b\n##! summary counts=2\n"
	const counted = "GCF profile=graph symbols=2 edges=1\n" + graphBody
	const trailer = "##! summary symbols=2 edges=1\n"
	rows := func(p []pair) []pair { return p }
	symbols := func(g graph.Payload) []graph.Symbol { return g.Symbols }
	edges := func(g graph.Payload) []graph.Edge { return g.Edges }
	for _, text := range []string{pairsClean, streamed} {
		checkPrefixes(t, text, 0, rows)
		checkPrefixes(t, text, 0, rows, gcf.Lenient())
	}
	for _, text := range []string{counted, graphClean + trailer} {
		checkPrefixes(t, text, 0, symbols)
		checkPrefixes(t, text, 0, edges, gcf.Lenient())
	}
	const opening = "Here:\n```gcf\n"
	for _, text := range []string{pairsClean, streamed, pairTable, "GCF tool=t\n" + pairTable, indented(pairsClean, "  ")} {
		checkPrefixes(t, opening+text+"```", len(opening), rows, gcf.Lenient())
	}
	for _, text := range []string{counted, graphBody + trailer, "GCF tool=t\n" + graphBody + trailer} {
		checkPrefixes(t, opening+text+"```", len(opening), symbols, gcf.Lenient())
	}
}

func TestRowsCountsWhatItSalvages(t *testing.T) {
	const n = 20_000 // more than one window
	for count, declared := range map[string]int{"30000": 30_000, "?": -1} {
		input := "GCF profile=generic\n## t [" + count + "]{id,name}\n" + numbered(n, "%d|a\n", "") + "7|cu"
		for _, mode := range []gcf.Option{nil, gcf.Lenient()} {
			ids, err := readPairs(strings.NewReader(input), "t", gcf.Salvage(), mode)
			cause, _ := errors.AsType[*gcf.Error](err)
			if !errors.Is(err, gcf.ErrTruncated) || len(ids) != n || cause.Declared != declared || cause.Actual != n {
				t.Errorf("got %d rows and %#v", len(ids), err)
			}
		}
	}
}
