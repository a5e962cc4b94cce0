package lawtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// Typed decoding skips what it does not need, but must judge a payload as ToJSON and encoding/json
// together do: it refuses what they refuse, and otherwise finds the same value.
func TestDamagedPayloads(t *testing.T) {
	t.Run("Orders", checkDamaged[Orders])
	t.Run("Nests", checkDamaged[Nests])
	t.Run("Points", checkDamaged[Points])
}

func checkDamaged[T any, P codecFor[T]](t *testing.T) {
	accepted, refused := 0, 0
	testenv.Check(t, func(t *rapid.T) {
		whole, err := P(draw[T](t)).MarshalGCF()
		if err != nil {
			t.Fatal(err)
		}
		for range 10 {
			data := damage(t, whole)
			var got, want T
			err := P(&got).UnmarshalGCF(data)
			asJSON, invalid := gcf.ToJSON(data)
			if invalid == nil {
				invalid = json.Unmarshal(asJSON, &want)
			}
			_, isOurs := errors.AsType[*gcf.Error](err)
			switch {
			case invalid != nil && isOurs:
				refused++
			case invalid == nil && isOurs && strings.Contains(err.Error(), "elements into an array of"): // encoding/json drops those
			case invalid != nil || err != nil || !reflect.DeepEqual(got, want):
				t.Fatalf("UnmarshalGCF: %v; by way of JSON: %v\n%s\n got: %+v\nwant: %+v", err, invalid, data, got, want)
			case !bytes.Equal(data, whole):
				accepted++
			}
		}
	})
	if accepted == 0 || refused == 0 {
		t.Errorf("of the damaged payloads %d were accepted and %d refused; want some of each", accepted, refused)
	}
}

// damage replaces a few bytes after the first line, or cuts the payload short.
func damage(t *rapid.T, whole []byte) []byte {
	from := rapid.IntRange(len("GCF profile=generic\n"), len(whole)).Draw(t, "from")
	to := min(from+rapid.SampledFrom([]int{0, 1, 2, 8, len(whole)}).Draw(t, "length"), len(whole))
	return slices.Concat(whole[:from], []byte(rapid.SampledFrom(awkward).Draw(t, "patch")), whole[to:])
}
