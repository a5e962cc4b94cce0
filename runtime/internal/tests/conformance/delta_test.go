package conformance

import (
	"slices"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

func init() {
	operations["pack-root"] = runPackRoot
	operations["delta"] = runGraphDelta
	operations["delta-verify"] = runGraphDeltaVerify
}

func runPackRoot(t *testing.T, f *fixture) {
	c, _ := holdingGraph(t, *parsed[graph.Payload](t, f.Input))
	f.wantBytes(t, []byte(c.Root()))
}

// The operation "delta" encodes a description, but applies a payload.
func runGraphDelta(t *testing.T, f *fixture) {
	if f.Input[0] == '"' {
		runGraphDeltaVerify(t, f)
		return
	}
	in := parsed[struct {
		Tool, BaseRoot, NewRoot  string
		DeltaTokens, FullTokens  int
		Removed, Added           []graph.Symbol
		RemovedEdges, AddedEdges []graph.Edge
	}](t, f.Input)
	d := deltawire.GraphDelta{
		Tool: in.Tool, BaseRoot: in.BaseRoot, NewRoot: in.NewRoot, Cost: in.DeltaTokens, FullCost: in.FullTokens,
		Symbols: deltawire.Changes[graphwire.Symbol]{Removed: deltaSymbols(in.Removed), Added: deltaSymbols(in.Added)},
		Edges:   deltawire.Changes[graphwire.Edge]{Removed: deltaEdges(in.RemovedEdges), Added: deltaEdges(in.AddedEdges)},
	}
	f.wantBytes(t, d.Payload())
}

func runGraphDeltaVerify(t *testing.T, f *fixture) {
	in := parsed[struct {
		Base     graph.Payload `json:"base_snapshot"`
		Expected graph.Payload `json:"expected_snapshot"`
		NewRoot  string        `json:"new_root"`
	}](t, f.raw)
	c, _ := holdingGraph(t, in.Base)
	got, err := c.Apply(f.payload(t))
	if f.settlesFault(t, err) {
		return
	}
	_, want := holdingGraph(t, in.Expected)
	if c.Root() != in.NewRoot || !slices.Equal(got.Symbols, want.Symbols) || !slices.Equal(got.Edges, want.Edges) {
		t.Errorf("got %s %v %v\nwant %s %v %v", c.Root(), got.Symbols, got.Edges, in.NewRoot, want.Symbols, want.Edges)
	}
}

// settlesFault compares err with the expected error, and reports whether one was expected.
func (f *fixture) settlesFault(t *testing.T, err error) bool {
	t.Helper()
	if (err != nil) != (f.ExpectedError != "") {
		t.Fatalf("got error %v, want %q", err, f.ExpectedError)
	}
	if err != nil {
		f.wantError(t, err)
	}
	return err != nil
}

// holdingGraph returns a consumer that has been sent g, and what it has made of it.
func holdingGraph(t *testing.T, g graph.Payload) (*delta.Consumer[graph.Payload], graph.Payload) {
	t.Helper()
	c := delta.NewConsumer[graph.Payload]()
	full, err := delta.NewProducer[graph.Payload]().Respond(g, "")
	if err == nil {
		g, err = c.Apply(full)
	}
	if err != nil {
		t.Fatal(err)
	}
	return c, g
}

func deltaSymbols(in []graph.Symbol) (out []graphwire.Symbol) {
	for _, s := range in {
		out = append(out, graphwire.Symbol{Name: s.QualifiedName, Kind: s.Kind, Score: s.Score, Provenance: s.Provenance, Distance: s.Distance})
	}
	return out
}

func deltaEdges(in []graph.Edge) (out []graphwire.Edge) {
	for _, e := range in {
		out = append(out, graphwire.Edge{Source: e.Source, Target: e.Target, Type: e.Type})
	}
	return out
}
