package store

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"testing"
	"time"
)

func TestParallelUpdatesAllCount(t *testing.T) {
	s := Shelf{Store: &Memory{MaxBytes: 1 << 20, MaxAge: time.Hour}}
	var all sync.WaitGroup
	for range 16 {
		all.Go(func() {
			err := Update(t.Context(), s, "count", func(old *int) *int {
				if old == nil {
					return new(1)
				}
				return new(*old + 1)
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if got, err := Load[int](t.Context(), s, "count"); err != nil || *got != 16 {
		t.Errorf("got %v, %v; want 16", got, err)
	}
}

func TestDamagedValueCountsAsMissing(t *testing.T) {
	sound := encode(new("text"))
	damaged := [][]byte{{}, sound[:len(sound)-1], encode(new(7))}
	for i := range sound {
		flipped := bytes.Clone(sound)
		flipped[i] ^= 2
		damaged = append(damaged, flipped)
	}
	for _, value := range damaged {
		var reported error
		s := Shelf{Store: &Memory{MaxBytes: 1 << 20, MaxAge: time.Hour}, OnError: func(_ context.Context, err error) { reported = err }}
		_, _ = s.Store.Swap(t.Context(), "", "x", nil, value)
		if got, err := Load[string](t.Context(), s, "x"); got != nil || !errors.Is(err, ErrNotStored) || !errors.Is(reported, ErrNotStored) {
			t.Errorf("%q: got %v, %v, and the hook %v", value, got, err, reported)
		}
		if err := Update(t.Context(), s, "x", func(*string) *string { return new("new") }); err != nil {
			t.Errorf("%q cannot be replaced: %v", value, err)
		}
	}
}
