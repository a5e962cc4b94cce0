package delta

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// Consumer follows the answers to one repeated query. It is safe for concurrent use.
// Make one with [NewConsumer].
type Consumer[T any] struct{ engine deltawire.Consumer }

// NewConsumer returns a consumer that holds nothing.
func NewConsumer[T any](opts ...gcf.Option) *Consumer[T] {
	c := &Consumer[T]{engine: deltawire.Consumer{Setup: deltawire.SetupOf(reflect.TypeFor[T](), config.New(opts))}}
	c.UseReceiver(graph.NewReceiver(opts...))
	return c
}

// UseReceiver makes c resolve bare references with r instead of a receiver of its own. All who read
// the payloads of one session need to share one. A nil r changes nothing.
func (c *Consumer[T]) UseReceiver(r *graph.Receiver) {
	if r != nil {
		c.engine.Receiver.Store(graphwire.Open(r))
	}
}

// Apply takes a reply of any of the three kinds, and returns the whole current value, which is the
// caller's to change. After an error it returns the zero T, and c holds what it held before; ask
// again with an empty root to get a full payload. The exception is a value that a budget has cut: it is
// returned, with [gcf.ErrTruncated] unless c has [gcf.AllowCut], and c then holds no root.
//
// The unmarshalers of T may call c, which holds the old root until they are done. A delta fails with
// base_mismatch if another reply replaces its base meanwhile.
func (c *Consumer[T]) Apply(data []byte) (T, error) {
	var v, zero T
	if err := c.engine.Check(); err != nil {
		return zero, err
	}
	err := c.engine.Apply(data, &v)
	if err != nil && err.Option != header.AllowCut {
		return zero, fault.AsError(err)
	}
	return v, fault.AsError(err)
}

// Root returns the pack root to send with the next query. It is empty at first, and after a payload
// that had none.
func (c *Consumer[T]) Root() string { return c.engine.Root() }
