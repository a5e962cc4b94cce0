package conformance

import (
	"slices"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

func init() {
	operations["pack-root"] = runPackRoot
	operations["delta"] = runGraphDelta
	operations["delta-verify"] = runGraphDeltaVerify
}

func runPackRoot(t *testing.T, f *fixture) {
	f.wantBytes(t, []byte(snapshotOf(t, *parsed[graph.Payload](t, f.Input)).Root()))
}

// The operation "delta" encodes a description, but applies a payload.
func runGraphDelta(t *testing.T, f *fixture) {
	if f.Input[0] == '"' {
		runGraphDeltaVerify(t, f)
		return
	}
	in := parsed[struct {
		deltaHeader
		Removed, Added           []graph.Symbol
		RemovedEdges, AddedEdges []graph.Edge
	}](t, f.Input)
	d := deltawire.GraphDelta{
		Header:  in.header(),
		Removed: deltaSymbols(in.Removed), Added: deltaSymbols(in.Added),
		EdgesRemoved: deltaLinks(in.RemovedEdges), EdgesAdded: deltaLinks(in.AddedEdges),
	}
	f.wantBytes(t, d.Append(nil))
}

func runGraphDeltaVerify(t *testing.T, f *fixture) {
	in := parsed[struct {
		Base     graph.Payload `json:"base_snapshot"`
		Expected graph.Payload `json:"expected_snapshot"`
		NewRoot  string        `json:"new_root"`
	}](t, f.raw)
	d, err := deltawire.ParseGraphDelta(deltaText(t, f.payload(t)))
	var next *deltawire.Graph
	if err == nil {
		next, err = snapshotOf(t, in.Base).Apply(d)
	}
	if f.settlesFault(t, err) {
		return
	}
	got, want := graphwire.New(config.Default), graphwire.New(config.Default)
	next.CopyTo(got)
	snapshotOf(t, in.Expected).CopyTo(want)
	if next.Root() != in.NewRoot || !slices.Equal(got.Symbols, want.Symbols) || !slices.Equal(got.Edges, want.Edges) {
		t.Errorf("got %s %v %v\nwant %s %v %v", next.Root(), got.Symbols, got.Edges, in.NewRoot, want.Symbols, want.Edges)
	}
}

// settlesFault compares err with the expected error, and reports whether one was expected.
func (f *fixture) settlesFault(t *testing.T, err *fault.Error) bool {
	t.Helper()
	if (err != nil) != (f.ExpectedError != "") {
		t.Fatalf("got error %v, want %q", err, f.ExpectedError)
	}
	if err != nil {
		f.wantError(t, err)
	}
	return err != nil
}

type deltaHeader struct {
	Tool, BaseRoot, NewRoot string
	DeltaTokens, FullTokens int
}

func (h deltaHeader) header() deltawire.Header {
	return deltawire.Header{Tool: h.Tool, BaseRoot: h.BaseRoot, NewRoot: h.NewRoot, Cost: h.DeltaTokens, FullCost: h.FullTokens}
}

func snapshotOf(t *testing.T, p graph.Payload) *deltawire.Graph {
	t.Helper()
	g := graphwire.New(config.Default)
	defer graphwire.Release(g)
	g.Symbols = deltaSymbols(p.Symbols)
	for _, e := range p.Edges {
		g.Edges = append(g.Edges, graphwire.Edge(e))
	}
	s, err := deltawire.Snapshot(g)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func deltaSymbols(in []graph.Symbol) (out []graphwire.Symbol) {
	for _, s := range in {
		out = append(out, graphwire.Symbol{Name: s.QualifiedName, Kind: s.Kind, Score: s.Score, Provenance: s.Provenance, Distance: s.Distance})
	}
	return out
}

func deltaLinks(in []graph.Edge) (out []deltawire.Link) {
	for _, e := range in {
		out = append(out, deltawire.Link{Source: e.Source, Target: e.Target, Type: e.Type})
	}
	return out
}

func deltaText(t *testing.T, payload []byte) *source.Text {
	t.Helper()
	in := new(source.Text)
	if err := in.Open(payload, config.Default); err != nil {
		t.Fatal(err)
	}
	return in
}
