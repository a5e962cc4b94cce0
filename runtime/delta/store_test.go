package delta_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// The tests of runtime/redisstore hold the memory store to the contract of a Store.

// flakyStore notes the context of each call, and fails the methods that have an error.
type flakyStore struct {
	delta.Store
	getErr, swapErr error
	contexts        []context.Context
}

func (s *flakyStore) Get(ctx context.Context, scope, name string) ([]byte, error) {
	s.contexts = append(s.contexts, ctx)
	if s.getErr != nil {
		return nil, s.getErr
	}
	return s.Store.Get(ctx, scope, name)
}

func (s *flakyStore) Swap(ctx context.Context, scope, name string, old, value []byte) (bool, error) {
	s.contexts = append(s.contexts, ctx)
	if s.swapErr != nil {
		return false, s.swapErr
	}
	return s.Store.Swap(ctx, scope, name, old, value)
}

func TestFailedStoreGivesAFullPayloadWithoutARoot(t *testing.T) {
	t.Run("set", func(t *testing.T) { checkFailedStore(t, rowsAt(1, 40), rowsAt(2, 40)) })
	t.Run("tree", func(t *testing.T) { checkFailedStore(t, map[string]int{"a": 1}, map[string]int{"a": 2}) })
	t.Run("graph", func(t *testing.T) { checkFailedStore[graph.Payload](t, chain(20), chain(21)) })
}

func checkFailedStore[T any](t *testing.T, before, after T) {
	down := errors.New("down")
	store := new(flakyStore)
	for _, failure := range []*error{&store.getErr, &store.swapErr} {
		store.Store = delta.NewMemoryStore()
		var reported error
		p, c := pair[T](delta.NoSizeGuard(), delta.UseStore(store, func(_ context.Context, err error) { reported = err }))
		exchange(t, p, c, before, "full")
		*failure = down
		exchange(t, p, c, after, "rootless")
		if !errors.Is(reported, down) {
			t.Errorf("the hook got %v", reported)
		}
		exchange(t, delta.NewProducer[T](delta.UseStore(store, nil)), c, after, "rootless")
		*failure = nil
		exchange(t, p, c, before, "full")
		exchange(t, p, c, after, "delta")
	}
}

func TestStoreAndHookGetTheContextOfTheView(t *testing.T) {
	store := &flakyStore{Store: delta.NewMemoryStore()}
	var hookContext context.Context
	var reported error
	p := delta.NewProducer[[]row](delta.UseStore(store, func(ctx context.Context, err error) { hookContext, reported = ctx, err }))
	c := holdingRootOf(t, rowsAt(1, 40))
	exchange(t, p.WithContext(t.Context()).For("ann"), c, rowsAt(2, 40), "full")
	if !errors.Is(reported, delta.ErrNotStored) || hookContext != t.Context() {
		t.Errorf("the hook got %v in %v", reported, hookContext)
	}
	if got := slices.Compact(store.contexts); len(got) != 1 || got[0] != t.Context() {
		t.Errorf("the store got %v", got)
	}
}

// holdingRootOf returns a consumer that has rows from a producer with another store.
func holdingRootOf(t *testing.T, rows []row) *delta.Consumer[[]row] {
	p, c := pair[[]row]()
	exchange(t, p, c, rows, "full")
	return c
}
