package delta_test

import (
	"log"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

func ExampleProducer_Respond_graph() {
	producer := delta.NewProducer[graph.Payload](delta.NoSizeGuard())
	consumer := delta.NewConsumer[graph.Payload]()

	check := graph.Symbol{QualifiedName: "auth.Check", Kind: "function", Score: 0.9, Provenance: "lsp"}
	serve := graph.Symbol{QualifiedName: "http.Serve", Kind: "function", Score: 0.5, Provenance: "lsp", Distance: 1}
	calls := graph.Edge{Source: "http.Serve", Target: "auth.Check", Type: "calls"}
	for _, result := range []graph.Payload{
		{Symbols: []graph.Symbol{check}},
		{Symbols: []graph.Symbol{check, serve}, Edges: []graph.Edge{calls}},
	} {
		reply, err := producer.Respond(result, consumer.Root())
		if err != nil {
			log.Fatal(err)
		}
		show(reply)
		if _, err := consumer.Apply(reply); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// GCF profile=graph symbols=1 pack_root=sha256:4393…
	// ## targets
	// @0 fn auth.Check 0.90 lsp
	// GCF profile=graph delta=true base_root=sha256:4393… new_root=sha256:113b… tokens=130 savings=-31%
	// ## added
	// @0 fn http.Serve 0.50 lsp 1
	// ## edges_added
	// http.Serve -> auth.Check calls
}
