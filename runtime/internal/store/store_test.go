package store

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"sync"
	"testing"
	"time"
)

func TestParallelUpdatesAllCount(t *testing.T) {
	s := Scoped{Store: &Memory{MaxBytes: 1 << 20, MaxAge: time.Hour}}
	var all sync.WaitGroup
	for range 16 {
		all.Go(func() {
			err := Update(t.Context(), s, "count", func(old *sample) *sample {
				if old == nil {
					return &sample{N: 1}
				}
				return &sample{N: old.N + 1}
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if got, err := Load[sample](t.Context(), s, "count"); err != nil || got.N != 16 {
		t.Errorf("got %v, %v; want 16", got, err)
	}
}

func TestDamagedValueCountsAsMissing(t *testing.T) {
	sound := encode(&sample{Text: "text"})
	damaged := [][]byte{{}, sound[:len(sound)-1], encode(&other{Length: 1 << 30})}
	for i := range sound {
		flipped := bytes.Clone(sound)
		flipped[i] ^= 2
		damaged = append(damaged, flipped)
	}
	for _, value := range damaged {
		var reported error
		s := Scoped{Store: &Memory{MaxBytes: 1 << 20, MaxAge: time.Hour}, OnError: func(_ context.Context, err error) { reported = err }}
		_, _ = s.Store.Swap(t.Context(), "", "x", nil, value)
		if got, err := Load[sample](t.Context(), s, "x"); got != nil || !errors.Is(err, ErrNotStored) || !errors.Is(reported, ErrNotStored) {
			t.Errorf("%q: got %v, %v, and the hook %v", value, got, err, reported)
		}
		if err := Update(t.Context(), s, "x", func(*sample) *sample { return new(sample) }); err != nil {
			t.Errorf("%q cannot be replaced: %v", value, err)
		}
	}
}

type sample struct {
	N     int
	Text  string
	Set   bool
	Score float64
	When  time.Time
	List  []uint32
	own   int // is not stored
}

type other struct{ N, Length int }

func TestRecordSurvives(t *testing.T) {
	want := &sample{-5, "\xffé", true, -0.25, time.UnixMicro(1e15), []uint32{0, 1<<32 - 1}, 0}
	if got := decode[sample](encode(want)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := decode[sample](encode(new(sample))); !got.When.IsZero() || got.List != nil {
		t.Errorf("got %+v, want it zero", got)
	}
}
