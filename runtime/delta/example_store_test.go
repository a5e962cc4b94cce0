package delta_test

import (
	"log"

	"github.com/gcfgen/gcfgen/runtime/delta"
)

func ExampleUseStore() {
	shared := delta.UseStore(delta.NewMemoryStore(delta.MaxStoreBytes(64<<20)), nil)
	first := delta.NewProducer[[]Order](shared)
	second := delta.NewProducer[[]Order](shared, delta.NoSizeGuard())
	consumer := delta.NewConsumer[[]Order]()

	reply, err := first.Respond([]Order{{1, "open"}, {2, "open"}}, "")
	if err != nil {
		log.Fatal(err)
	}
	if _, err := consumer.Apply(reply); err != nil {
		log.Fatal(err)
	}
	reply, err = second.Respond([]Order{{2, "paid"}, {3, "open"}}, consumer.Root())
	if err != nil {
		log.Fatal(err)
	}
	show(reply)
	// Output:
	// GCF profile=generic delta=true base_root=sha256:e3bf… new_root=sha256:b2ef… key=id
	// ## added [1]{@id,status}
	// 3|open
	// ## changed [1]{@id,status}
	// 2|paid
	// ## removed [1]{@id}
	// 1
}
