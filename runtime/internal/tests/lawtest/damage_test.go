package lawtest

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// Typed decoding skips what it does not need, but must judge a payload as
// strictly as ToJSON does, and find the same value in it.
func TestDamagedPayloads(t *testing.T) {
	t.Run("Orders", checkDamaged[Orders])
	t.Run("Nests", checkDamaged[Nests])
	t.Run("Points", checkDamaged[Points])
}

func checkDamaged[T any, P codecFor[T]](t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		whole, err := P(draw[T](t)).MarshalGCF()
		if err != nil {
			t.Fatal(err)
		}
		for range 10 {
			data := damage(t, whole)
			var got, want T
			err := P(&got).UnmarshalGCF(data)
			if _, ok := errors.AsType[*gcf.Error](err); ok {
				continue
			}
			asJSON, strict := gcf.ToJSON(data)
			if err != nil || strict != nil {
				t.Fatalf("UnmarshalGCF: %v; ToJSON: %v\n%s", err, strict, data)
			}
			canonical, err := gcf.FromJSON(asJSON)
			if err == nil {
				err = P(&want).UnmarshalGCF(canonical)
			}
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("error %v\n%s\n got: %+v\nwant: %+v", err, data, got, want)
			}
		}
	})
}

// damage replaces a few bytes after the first line, or cuts the payload short.
func damage(t *rapid.T, whole []byte) []byte {
	from := rapid.IntRange(len("GCF profile=generic\n"), len(whole)).Draw(t, "from")
	to := min(from+rapid.SampledFrom([]int{0, 1, 2, 8, len(whole)}).Draw(t, "length"), len(whole))
	return slices.Concat(whole[:from], []byte(rapid.SampledFrom(awkward).Draw(t, "patch")), whole[to:])
}
