package delta

import (
	"time"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
)

// Key says what identifies a row, in place of a tag: for a type that is not yours, for JSON, or for a
// key of several fields. A path is member names joined by dots, from the row to a scalar, such as
// "metadata.name". One that no row of the producer's type can have is an error. A list in which some rows
// lack the key, or repeat it, is sent whole when it changes, and so is JSON whose key is misspelt. Without
// paths, the tag holds. Only a [Producer] needs the option.
func Key(paths ...string) gcf.Option {
	paths = append([]string(nil), paths...) // nil if there are none
	return func(c *config.Config) { c.Delta.Key = paths }
}

// NoSizeGuard sends a delta however large it is. Otherwise one must be under 60% of the bytes of the
// full payload.
func NoSizeGuard() gcf.Option { return func(c *config.Config) { c.Delta.NoSizeGuard = true } }

// ReanchorEvery makes the nth change after a full payload a full payload again, because a model
// loses track of a long chain of deltas. The default is 15, and 0 means never. It replaces
// [ReanchorBySize].
func ReanchorEvery(n int) gcf.Option {
	return func(c *config.Config) { c.Delta.AnchorEvery, c.Delta.AnchorBySize = n, false }
}

// ReanchorBySize sends a full payload once the deltas since the last one would add up to its size.
// It replaces [ReanchorEvery].
func ReanchorBySize() gcf.Option {
	return func(c *config.Config) { c.Delta.AnchorEvery, c.Delta.AnchorBySize = 0, true }
}

// MaxStoreBytes limits the memory of the results that a Producer keeps, over all its scopes. Those
// that were used longest ago go first. The default is 32 MiB. A store given to [UseStore] has its own limits.
func MaxStoreBytes(n int) gcf.Option { return func(c *config.Config) { c.Delta.StoreBytes = n } }

// MaxStoreAge limits how long a Producer keeps a result after it was last sent or echoed. The
// default is 30 minutes.
func MaxStoreAge(d time.Duration) gcf.Option { return func(c *config.Config) { c.Delta.StoreAge = d } }
