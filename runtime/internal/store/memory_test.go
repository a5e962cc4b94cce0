package store

import (
	"fmt"
	"testing"
	"time"
)

func TestScopeLastsAsLongAsItsItems(t *testing.T) {
	m := Memory{MaxBytes: 1 << 20, MaxAge: time.Hour}
	want := func(scopes, items int) {
		t.Helper()
		if len(m.scopes) != scopes || m.order.Len() != items || (m.bytes == 0) != (items == 0) {
			t.Fatalf("%d scopes hold %d items of %d bytes; want %d with %d", len(m.scopes), m.order.Len(), m.bytes, scopes, items)
		}
	}
	for _, scope := range []string{"a", "b", "c"} {
		for _, name := range []string{"x", "y", "x"} {
			if err := Update(t.Context(), Scoped{Store: &m, Scope: scope}, name, func(*sample) *sample { return new(sample) }); err != nil {
				t.Fatal(err)
			}
		}
	}
	want(3, 6)
	Scoped{Store: &m, Scope: "b"}.Forget(t.Context())
	Scoped{Store: &m, Scope: "unknown"}.Forget(t.Context())
	want(2, 4)
	m.MaxBytes = m.bytes / 4
	m.trim()
	want(1, 1)
	Scoped{Store: &m, Scope: "c"}.Forget(t.Context())
	want(0, 0)
}

// The time to forget a scope should not depend on how many others there are.
func BenchmarkForget(b *testing.B) {
	for _, scopes := range []int{1000, 32_000} {
		b.Run(fmt.Sprint(scopes), func(b *testing.B) {
			m := Memory{MaxBytes: 32 << 20, MaxAge: time.Hour}
			for i := range scopes {
				_, _ = m.Swap(b.Context(), fmt.Sprint(i), "x", nil, []byte("x"))
			}
			for b.Loop() {
				_, _ = m.Swap(b.Context(), "closing", "x", nil, []byte("x"))
				_ = m.Forget(b.Context(), "closing")
			}
		})
	}
}
