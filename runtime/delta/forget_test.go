package delta_test

import (
	"bytes"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
)

func TestForgetDropsOneScope(t *testing.T) {
	type row struct {
		ID int `gcf:",key"`
	}
	producer := delta.NewProducer[[]row](delta.NoSizeGuard())
	consumer := delta.NewConsumer[[]row]()
	for _, scope := range []string{"gone", "kept"} {
		data, err := producer.For(scope).Respond([]row{{1}}, "")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := consumer.Apply(data); err != nil {
			t.Fatal(err)
		}
	}
	producer.For("gone").Forget()
	for scope, want := range map[string]bool{"gone": false, "kept": true} {
		data, err := producer.For(scope).Respond([]row{{1}, {2}}, consumer.Root())
		if err != nil || bytes.Contains(data, []byte("delta=true")) != want {
			t.Errorf("%s: got %s, %v; want a delta: %v", scope, data, err, want)
		}
	}
}
