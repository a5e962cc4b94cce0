package deltawire

import (
	"fmt"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
)

func TestScopeLastsAsLongAsItsBases(t *testing.T) {
	limits := config.Default.Delta
	s := store{limits: &limits}
	want := func(scopes, bases int) {
		t.Helper()
		if len(s.scopes) != scopes || len(s.bases) != bases || s.order.Len() != bases || (s.bytes == 0) != (bases == 0) {
			t.Fatalf("%d scopes hold %d bases of %d bytes; want %d with %d", len(s.scopes), len(s.bases), s.bytes, scopes, bases)
		}
	}
	for _, scope := range []string{"a", "b", "c"} {
		for _, root := range []string{"x", "y", "x"} {
			s.put(scope, &Set{root: root}, sinceFull{})
		}
	}
	want(3, 6)
	s.forget("b")
	s.forget("unknown")
	want(2, 4)
	limits.StoreBytes = s.bytes / 4
	s.trim()
	want(1, 1)
	s.forget("c")
	want(0, 0)
}

// The time to forget a scope should not depend on how many others there are.
func BenchmarkForget(b *testing.B) {
	for _, scopes := range []int{1000, 32_000} {
		b.Run(fmt.Sprint(scopes), func(b *testing.B) {
			s, v := store{limits: &config.Default.Delta}, &Set{root: "x"}
			for i := range scopes {
				s.put(fmt.Sprint(i), v, sinceFull{})
			}
			for b.Loop() {
				s.put("closing", v, sinceFull{})
				s.forget("closing")
			}
		})
	}
}
