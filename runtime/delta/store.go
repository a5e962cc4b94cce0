package delta

import (
	"context"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// Store keeps what an answer leaves for later ones: the bases of deltas, and for an MCP server also its
// sessions and pages. Replicas that share one can each go on where another stopped. The module
// runtime/redisstore has one on Redis.
//
// A scope is one reader's, such as a principal's, and may be empty. Scopes and names are any strings.
// A Store must be safe for concurrent use, and should give up on a slow call, since an answer waits
// for it. It may drop any value at any time. Nobody changes a slice that has been passed in or out.
type Store interface {
	// Get returns a value and counts as a use of it. If there is none, the error is [ErrNotStored].
	Get(ctx context.Context, scope, name string) ([]byte, error)
	// Swap stores value if what is there equals old, as one atomic step. A nil old stands for no value.
	Swap(ctx context.Context, scope, name string, old, value []byte) (swapped bool, err error)
	// Forget drops all the values of a scope.
	Forget(ctx context.Context, scope string) error
}

// ErrNotStored says that a [Store] has no value of that name.
var ErrNotStored = store.ErrNotStored

// UseStore keeps bases in s, in place of the producer's own memory.
//
// If s fails, the answer is a full payload without a root, and onError is called unless it is nil. It
// is also called, with an error that is [ErrNotStored], when a reader names something that s no longer
// has, as after an expiry or a flush. Calls may be concurrent.
func UseStore(s Store, onError func(ctx context.Context, err error)) gcf.Option {
	return func(c *config.Config) { c.Delta.Store, c.Delta.OnStoreError = s, onError }
}

// NewMemoryStore returns a store like the one that a producer has by default, for several producers or
// servers of one process to share. It heeds [MaxStoreBytes] and [MaxStoreAge].
func NewMemoryStore(opts ...gcf.Option) Store {
	c := &config.New(opts).Delta
	return &store.Memory{MaxBytes: c.StoreBytes, MaxAge: c.StoreAge}
}
