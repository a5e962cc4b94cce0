// Package store keeps what one answer leaves for the next: the bases of deltas, sessions and pages.
// It owns the form in which they are stored, and the store that is used if the user gives none.
package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
)

// ErrNotStored is delta.ErrNotStored.
var ErrNotStored = errors.New("not in the store: it has expired or was evicted, or was never there")

var errContended = errors.New("too many other calls are changing it")

// Scoped limits a store to the names of one reader. It passes each failure to OnError, so its callers only
// have to do without.
type Scoped struct {
	Store   config.Store
	OnError func(context.Context, error) // may be nil
	// Scope is the reader's. Prefix starts each name, and keeps tools apart within it.
	Scope, Prefix string
}

// Open returns the store that the settings name, or else a new [Memory].
func Open(c *config.Delta) Scoped {
	s := Scoped{Store: c.Store, OnError: c.OnStoreError}
	if s.Store == nil {
		s.Store = &Memory{MaxBytes: c.StoreBytes, MaxAge: c.StoreAge}
	}
	return s
}

// Load returns the record that a reader has named, or ErrNotStored, or the failure of the store.
func Load[T any](ctx context.Context, s Scoped, name string) (*T, error) {
	data, err := s.Store.Get(ctx, s.Scope, s.Prefix+name)
	if err != nil {
		return nil, s.report(ctx, err)
	}
	record := decode[T](data)
	if record == nil {
		return nil, s.report(ctx, fmt.Errorf("what is there is damaged, or of another version, so it counts as %w", ErrNotStored))
	}
	return record, nil
}

// Create stores a record under a name that is new.
func Create[T any](ctx context.Context, s Scoped, name string, record *T) error {
	swapped, err := s.Store.Swap(ctx, s.Scope, s.Prefix+name, nil, encode(record))
	if err == nil && !swapped {
		err = errContended
	}
	return s.report(ctx, err)
}

// Update replaces a record with what change makes of it, and leaves it if that is nil. change is given
// nil if there is none, and is called again if another call changes the record in between.
func Update[T any](ctx context.Context, s Scoped, name string, change func(old *T) *T) error {
	const attempts = 16 // one call wins each round, so this many may run at once
	for range attempts {
		old, err := s.Store.Get(ctx, s.Scope, s.Prefix+name)
		if err != nil && !errors.Is(err, ErrNotStored) {
			return s.report(ctx, err)
		}
		record := change(decode[T](old))
		if record == nil {
			return nil
		}
		value := encode(record)
		if bytes.Equal(value, old) {
			return nil
		}
		swapped, err := s.Store.Swap(ctx, s.Scope, s.Prefix+name, old, value)
		if swapped || err != nil {
			return s.report(ctx, err)
		}
	}
	return s.report(ctx, errContended)
}

// ReportMissing reports that a reader has named something that is not there.
func (s Scoped) ReportMissing(ctx context.Context) { _ = s.report(ctx, ErrNotStored) }

// Forget drops the whole scope.
func (s Scoped) Forget(ctx context.Context) { _ = s.report(ctx, s.Store.Forget(ctx, s.Scope)) }

// report leaves the name out of the error, since a handle is a secret.
func (s Scoped) report(ctx context.Context, err error) error {
	if err != nil && s.OnError != nil {
		s.OnError(ctx, fmt.Errorf("gcf: state for a later call: %w", err))
	}
	return err
}
