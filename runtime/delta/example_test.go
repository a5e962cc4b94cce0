package delta_test

import (
	"encoding/json"
	"fmt"
	"log"
	"regexp"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

type Order struct {
	ID     int    `json:"id" gcf:",key"`
	Status string `json:"status"`
}

// show prints a payload with its roots shortened.
func show(data []byte) {
	fmt.Printf("%s", regexp.MustCompile(`((?:sha256|tree):\w{4})\w+`).ReplaceAll(data, []byte("$1…")))
}

func Example() {
	// The size guard would send so small a set in full each time.
	producer := delta.NewProducer[[]Order](delta.NoSizeGuard())
	consumer := delta.NewConsumer[[]Order]()

	for _, orders := range [][]Order{
		{{1, "open"}, {2, "open"}},
		{{1, "open"}, {2, "open"}},
		{{2, "paid"}, {3, "open"}},
	} {
		data, err := producer.Respond(orders, consumer.Root())
		if err != nil {
			log.Fatal(err)
		}
		current, err := consumer.Apply(data)
		if err != nil {
			log.Fatal(err)
		}
		show(data)
		fmt.Println(current)
	}
	// Output:
	// GCF profile=generic pack_root=sha256:e3bf… key=id
	// ## [2]{@id,status}
	// 1|open
	// 2|open
	// [{1 open} {2 open}]
	// GCF profile=generic unchanged=true pack_root=sha256:e3bf… count=2
	// [{1 open} {2 open}]
	// GCF profile=generic delta=true base_root=sha256:e3bf… new_root=sha256:b2ef… key=id
	// ## added [1]{@id,status}
	// 3|open
	// ## changed [1]{@id,status}
	// 2|paid
	// ## removed [1]{@id}
	// 1
	// [{2 paid} {3 open}]
}

func ExampleKey() {
	producer := delta.NewProducer[json.RawMessage](delta.Key("meta.name"), delta.NoSizeGuard())
	consumer := delta.NewConsumer[json.RawMessage]()

	for _, answer := range []string{
		`{"version":7,"items":[{"meta":{"name":"web"},"ready":1},{"meta":{"name":"db"},"ready":0}]}`,
		`{"version":8,"items":[{"meta":{"name":"web"},"ready":1},{"meta":{"name":"db"},"ready":1}]}`,
	} {
		reply, err := producer.Respond(json.RawMessage(answer), consumer.Root())
		if err != nil {
			log.Fatal(err)
		}
		show(reply)
		if _, err := consumer.Apply(reply); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// GCF profile=generic pack_root=tree:1636…
	// version=7
	// ## items [2]{"meta>name",ready}
	// web|1
	// db|0
	// GCF profile=generic delta=true base_root=tree:1636… new_root=tree:0648… list=items key=meta.name
	// ## set
	//   version=8
	// ## changed [1]{"meta>name",ready}
	// db|1
}

func ExampleProducer_Prepare() {
	producer := delta.NewProducer[graph.Payload](delta.NoSizeGuard())
	session := graph.NewSession()
	send := func(data []byte) error {
		show(data)
		return nil
	}
	answer := func(conversation string, result graph.Payload, priorRoot string) error {
		data, commit, err := producer.For(conversation).WithSession(session).Prepare(result, priorRoot)
		if err != nil {
			return err
		}
		if err := send(data); err != nil {
			return err
		}
		commit()
		return nil
	}

	check := graph.Symbol{QualifiedName: "auth.Check", Kind: "function", Score: 0.9, Provenance: "lsp"}
	serve := graph.Symbol{QualifiedName: "http.Serve", Kind: "function", Score: 0.5, Provenance: "lsp"}
	for _, symbols := range [][]graph.Symbol{{check}, {check, serve}} {
		if err := answer("chat-1", graph.Payload{Symbols: symbols}, ""); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// GCF profile=graph symbols=1 session=true pack_root=sha256:4393…
	// ## targets
	// @0 fn auth.Check 0.90 lsp
	// GCF profile=graph symbols=2 session=true pack_root=sha256:7895…
	// ## targets
	// @0  # previously transmitted
	// @1 fn http.Serve 0.50 lsp
}

func ExampleConsumer_UseReceiver() {
	producer := delta.NewProducer[graph.Payload]().WithSession(graph.NewSession())
	result := graph.Payload{Symbols: []graph.Symbol{{QualifiedName: "auth.Check", Kind: "function", Score: 0.9, Provenance: "lsp"}}}

	// Two queries in one conversation. The second answer has only a reference to the symbol.
	receiver := graph.NewReceiver()
	for range 2 {
		consumer := delta.NewConsumer[graph.Payload]()
		consumer.UseReceiver(receiver)
		data, err := producer.Respond(result, consumer.Root())
		if err != nil {
			log.Fatal(err)
		}
		got, err := consumer.Apply(data)
		fmt.Println(got.Symbols, err)
	}
	// Output:
	// [{auth.Check function 0.9 lsp 0}] <nil>
	// [{auth.Check function 0.9 lsp 0}] <nil>
}
