package graph_test

import (
	"fmt"
	"log"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// A symbol has no field for its place, but its provenance can be any text without whitespace.
// A session declares the symbol again, under the same ID, when it moves.
func Example_fileAndLine() {
	at := func(name, file string, line int) graph.Symbol {
		return graph.Symbol{QualifiedName: name, Kind: "function", Score: 1, Provenance: fmt.Sprintf("%s:%d", file, line)}
	}
	v := &graph.Payload{
		Symbols: []graph.Symbol{at("auth.Check", "auth/check.go", 12), at("http.Serve", "http/server.go", 80)},
		Edges:   []graph.Edge{{Source: "http.Serve", Target: "auth.Check", Type: "calls"}},
	}
	session := graph.NewSession()
	show(session.Marshal(v))
	v.Symbols[1] = at("http.Serve", "http/server.go", 84)
	show(session.Marshal(v))
	// Output:
	// GCF profile=graph symbols=2 edges=1 session=true
	// ## targets
	// @0 fn auth.Check 1.00 auth/check.go:12
	// @1 fn http.Serve 1.00 http/server.go:80
	// ## edges [1]
	// @0<@1 calls
	// GCF profile=graph symbols=2 edges=1 session=true
	// ## targets
	// @0  # previously transmitted
	// @2 fn http.Serve 1.00 http/server.go:84
	// ## edges [1]
	// @0<@2 calls
}

// Without graph roles, symbols and edges are two ordinary tables, which can have any columns.
func Example_tables() {
	type Func struct {
		Name string `json:"name" gcf:",key"`
		File string `json:"file"`
		Line int    `json:"line"`
	}
	type Call struct {
		From string `json:"from"`
		To   string `json:"to"`
	}
	show(gcf.Marshal(map[string]any{
		"funcs": []Func{{"auth.Check", "auth/check.go", 12}, {"http.Serve", "my app/server.go", 80}},
		"calls": []Call{{"http.Serve", "auth.Check"}},
	}))
	// Output:
	// GCF profile=generic
	// ## calls [1]{from,to}
	// http.Serve|auth.Check
	// ## funcs [2]{name,file,line}
	// auth.Check|auth/check.go|12
	// http.Serve|my app/server.go|80
}

// Code that was written for gcf-go needs three fields renamed, and must handle an error.
func Example_migrating() {
	p := &graph.Payload{
		Tool:   "callers",
		Budget: 500, // was TokenBudget
		Tokens: 40,  // was TokensUsed
		Symbols: []graph.Symbol{
			{QualifiedName: "auth.Check", Kind: "function", Score: 0.9, Provenance: "lsp"},
			{QualifiedName: "http.Serve", Kind: "function", Score: 0.54, Provenance: "lsp", Distance: 1},
		},
		Edges: []graph.Edge{{Source: "http.Serve", Target: "auth.Check", Type: "calls"}}, // Type was EdgeType
	}
	out, err := gcf.Marshal(p, graph.DropDanglingEdges(), graph.MergeDuplicates()) // was Encode(p)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", out)
	// Output:
	// GCF profile=graph tool=callers budget=500 tokens=40 symbols=2 edges=1
	// ## targets
	// @0 fn auth.Check 0.90 lsp
	// ## related
	// @1 fn http.Serve 0.54 lsp
	// ## edges [1]
	// @0<@1 calls
}
