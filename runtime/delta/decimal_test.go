package delta_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
)

type amount struct {
	ID    json.Number `json:"id" gcf:",key"`
	Value json.Number `json:"value"`
}

func amountRoot(id, value json.Number) string {
	return hash("R id " + string(id) + " value " + string(value))
}

func TestRootsAndDeltasKeepEveryDigit(t *testing.T) {
	for exact, rounded := range map[json.Number]json.Number{
		"1234567890123456.78": "1234567890123456.8", "1.000000000000000001": "1", "1e-400": "0",
	} {
		p, c := pair[[]amount](delta.NoSizeGuard())
		_, base := exchange(t, p, c, []amount{{"1", rounded}}, "full")
		want := []amount{{"1", exact}}
		got, change := exchange(t, p, c, want, "delta")
		if !slices.Equal(got, want) || c.Root() != amountRoot("1", exact) {
			t.Errorf("got %v with the root %s, want %v", got, c.Root(), want)
		}

		other, _ := holding[[]amount](t, string(base))
		_, err := other.Apply([]byte(strings.Replace(string(change), "|"+string(exact), "|"+string(rounded), 1)))
		wantError(t, err, "root_mismatch", "")

		// As keys, the two are different rows.
		want = []amount{{exact, exact}, {rounded, rounded}}
		got, _ = exchange(t, p, delta.NewConsumer[[]amount](), want, "full")
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestRootsHashTheCanonicalSpelling(t *testing.T) {
	for given, canonical := range map[json.Number]json.Number{
		"1.50": "1.5", "-0.0": "0", "1E2": "100", "0.0000001": "1e-7", "0.10e22": "1e+21", "9007199254740992.0": "9.007199254740992e+15",
		"1.0000000000000000010": "1.000000000000000001", "10E-401": "1e-400",
	} {
		root := amountRoot("1", canonical)
		p, c := pair[[]amount]()
		exchange(t, p, c, []amount{{"1", given}}, "full")
		// Another writer may leave the number as it was given.
		other, _ := holding[[]amount](t, "GCF profile=generic pack_root="+root+" key=id\n## [1]{@id,value}\n1|"+string(given)+"\n")
		if c.Root() != root || other.Root() != root {
			t.Errorf("%s has the roots %s and %s, want that of %s", given, c.Root(), other.Root(), canonical)
		}
	}
}
