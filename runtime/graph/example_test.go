package graph_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

func callers() *graph.Payload {
	return &graph.Payload{
		Tool: "callers",
		Symbols: []graph.Symbol{
			{QualifiedName: "http.Serve", Kind: "function", Score: 0.54, Provenance: "lsp", Distance: 1},
			{QualifiedName: "auth.Check", Kind: "function", Score: 0.9, Provenance: "lsp"},
		},
		Edges: []graph.Edge{{Source: "http.Serve", Target: "auth.Check", Type: "calls"}},
	}
}

func show(data []byte, err error) {
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", data)
}

func Example() {
	show(callers().MarshalGCF())
	// Output:
	// GCF profile=graph tool=callers symbols=2 edges=1
	// ## targets
	// @0 fn auth.Check 0.90 lsp
	// ## related
	// @1 fn http.Serve 0.54 lsp
	// ## edges [1]
	// @0<@1 calls
}

func ExampleDropDanglingEdges() {
	v := callers()
	v.Symbols = v.Symbols[1:]
	_, err := gcf.Marshal(v)
	fmt.Println(err)
	show(gcf.Marshal(v, graph.DropDanglingEdges()))
	// Output:
	// gcf: edges[0]: no symbol is named "http.Serve"; add it, or use graph.DropDanglingEdges (unknown_edge_reference)
	// GCF profile=graph tool=callers symbols=1
	// ## targets
	// @0 fn auth.Check 0.90 lsp
}

func ExampleSession() {
	session := graph.NewSession(graph.MaxIdle(10 * time.Minute))
	v := callers()
	if _, err := session.Marshal(v); err != nil {
		log.Fatal(err)
	}
	v.Symbols[0].Score = 0.7
	show(session.Marshal(v))
	fmt.Println(session.Size(), session.Transmitted("auth.Check"))
	// Output:
	// GCF profile=graph tool=callers symbols=2 edges=1 session=true
	// ## targets
	// @0  # previously transmitted
	// ## related
	// @2 fn http.Serve 0.70 lsp
	// ## edges [1]
	// @0<@2 calls
	// 2 true
}

func ExampleSession_Prepare() {
	session, receiver := graph.NewSession(), graph.NewReceiver()
	data, commit, err := session.Prepare(callers())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(session.Size())
	var got graph.Payload
	if receiver.Unmarshal(data, &got) == nil {
		commit()
	}
	fmt.Println(session.Size())
	// Output:
	// 0
	// 2
}

func ExamplePack() {
	countWords := func(payload []byte) int { return len(bytes.Fields(payload)) }
	show(graph.Pack(callers(), 20, countWords))
	// Output:
	// GCF profile=graph tool=callers budget=20 tokens=16 symbols=1 cut=true rows=1 total=2
	// ## targets
	// @0 fn auth.Check 0.90 lsp
}

func ExampleWriter() {
	w := graph.NewWriter(os.Stdout, graph.Header{Tool: "callers"}, graph.LabeledCounts())
	err := errors.Join(
		w.WriteSymbol(graph.Symbol{QualifiedName: "auth.Check", Kind: "function", Score: 0.9, Provenance: "lsp"}),
		w.WriteSymbol(graph.Symbol{QualifiedName: "http.Serve", Kind: "function", Score: 0.54, Provenance: "lsp", Distance: 1}),
		w.WriteEdge(graph.Edge{Source: "http.Serve", Target: "auth.Check", Type: "calls"}),
		w.Close(),
	)
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// GCF profile=graph tool=callers
	// ## targets
	// @0 fn auth.Check 0.90 lsp
	// ## related
	// @1 fn http.Serve 0.54 lsp
	// ## edges [?]
	// @0<@1 calls
	// ##! summary symbols=2 edges=1 counts=targets:1,related:1,edges:1
}
