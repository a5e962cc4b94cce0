package config

import (
	"context"
	"time"
)

// Delta holds the settings of a producer of deltas.
type Delta struct {
	// Key, unless it is nil, has the paths that identify a row, in place of a tag.
	Key         []string
	NoSizeGuard bool
	// AnchorEvery, if positive, is the number of changes from one full payload to the next.
	AnchorEvery int
	// AnchorBySize sends a full payload once the deltas since the last one would add up to as much.
	AnchorBySize bool
	StoreBytes   int
	StoreAge     time.Duration
	Store        Store // nil for one in memory, within those two limits
	OnStoreError func(context.Context, error)
}

// Store is delta.Store, which documents it.
type Store interface {
	Get(ctx context.Context, scope, name string) ([]byte, error)
	Swap(ctx context.Context, scope, name string, old, value []byte) (swapped bool, err error)
	Forget(ctx context.Context, scope string) error
}

var defaultDelta = Delta{AnchorEvery: 15, StoreBytes: 32 << 20, StoreAge: 30 * time.Minute}
