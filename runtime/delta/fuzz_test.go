package delta_test

import (
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

func FuzzApply(f *testing.F) {
	for _, r := range append(setRefusals, graphRefusals...) {
		f.Add([]byte(r.payload))
	}
	f.Add([]byte(setChanges + "## added [1]{@id,name}\n3|-\n## changed [1]{@id,name}\n2|c\n## removed [1]{@id}\n1\n"))
	f.Add([]byte(graphChanges + "## removed\nfn b\n## added\n@0 type b 1.00 ast 2\n"))
	f.Add([]byte("GCF profile=generic\n## [2]{id,name}\n1|a\n1|b\n"))
	f.Add([]byte("GCF profile=generic pack_root=other:1 key=id\n## [2]{@id,name}\n1|a\n2|b\n"))
	f.Add([]byte("GCF profile=graph symbols=1 edges=1 session=true\n## related\n@4 fn a 0.50 lsp\n## edges [1]\n@4<@4 calls added\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		// A null cell becomes an empty string, which hashes differently, so the name is a pointer.
		type nullable struct {
			ID   int     `json:"id" gcf:",key"`
			Name *string `json:"name"`
		}
		describe := func(rows []nullable) string {
			return sorted(rows, func(r nullable) string { return fmt.Sprint(r.ID, reflect.Indirect(reflect.ValueOf(r.Name))) })
		}
		checkApply(t, setFull, data, unchangedSet, describe)
		checkApply[graph.Payload](t, graphFull, data, graphModel(false).unchanged, graphModel(false).exact)
	})
}

func checkApply[T any](t *testing.T, full string, data []byte, unchanged func(string) string, describe func(T) string) {
	c, base := holding[T](t, full)
	root := c.Root()
	got, err := c.Apply(data)
	if err != nil {
		if cause, ok := errors.AsType[*gcf.Error](err); !ok || cause.Code == "" {
			t.Fatalf("%#v has no category", err)
		}
		if held, err := c.Apply([]byte(unchanged(root))); err != nil || !reflect.DeepEqual(held, base) {
			t.Fatalf("the base is now %v (%v)", held, err)
		}
		return
	}
	payload, err := delta.NewProducer[T]().Respond(got, "")
	if err != nil {
		t.Fatalf("%v cannot be sent: %v", got, err)
	}
	other, again := holding[T](t, string(payload))
	if describe(again) != describe(got) || c.Root() != "" && c.Root() != other.Root() {
		t.Fatalf("%s with the root %q came back as %s with %q", describe(got), c.Root(), describe(again), other.Root())
	}
	// A fuzzer cannot find the root of a new result, so a producer writes the delta that leads there.
	producer, consumer := pair[T](delta.NoSizeGuard())
	exchange(t, producer, consumer, base, "full")
	if payload, err = producer.Respond(got, root); err == nil {
		again, err = consumer.Apply(payload)
	}
	if err != nil || consumer.Root() != other.Root() {
		t.Fatalf("%s came back as %s, %v, from\n%s", describe(got), describe(again), err, payload)
	}
}
