package refs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/tests/invented"
)

// rowsWith returns rows whose member of that name takes each of two values in turn.
func rowsWith(name string, value func(i int) any) (rows []any) {
	for i := range 60 {
		rows = append(rows, map[string]any{"n": i, name: value(i % 2)})
	}
	return rows
}

func hasReferences(payload string) bool {
	h, _ := gcf.Inspect([]byte(payload))
	return h.References
}

func TestShortStringsStay(t *testing.T) {
	// Bare, quoted and escaped: none of it counts towards the length.
	for _, filler := range []string{"x7", "70", "|7", "\n7", "\x017"} {
		for length, want := range map[int]bool{15: false, 16: true} {
			rows := rowsWith("code", func(i int) any { return (fmt.Sprint(i+1) + strings.Repeat(filler, 8))[:length] })
			if payload := survives(t, rows, gcf.References()); hasReferences(payload) != want {
				t.Errorf("with %d bytes of %q:\n%.300s", length, filler, payload)
			}
		}
	}
}

func TestKeysStay(t *testing.T) {
	text := func(i int) any { return fmt.Sprint("6f1c2a9e-77b0-4d53-9c1e-5a0b3c7d8e9", i) }
	object := func(i int) any {
		return map[string]any{"kind": "video", "region": "europe", "shard": i, "n": 9 + i, "m": -i}
	}
	for name, want := range map[string]bool{"id": false, "ID": false, "Id": false, "_id": false, "key": false, "Key": false, "owner": true} {
		for _, value := range []func(int) any{text, object} {
			if payload := survives(t, rowsWith(name, value), gcf.References()); hasReferences(payload) != want {
				t.Errorf("with the member %s:\n%.300s", name, payload)
			}
		}
	}
}

func TestReferencesFitWhereDenseDoes(t *testing.T) {
	for seed := range uint64(testenv.Size(100, 400)) {
		v := invented.Value(seed)
		dense, _ := gcf.Marshal(v, gcf.Dense())
		for _, limit := range []gcf.Option{gcf.MaxOutputSize(len(dense)), gcf.MaxColumns(3), gcf.MaxDepth(3)} {
			_, without := gcf.Marshal(v, gcf.Dense(), limit)
			if _, err := gcf.Marshal(v, gcf.References(), limit); err != nil && without == nil {
				t.Errorf("seed %d: %v", seed, err)
			}
		}
	}
}

// As maps these rows take 540 MiB. Written out they are long enough to earn that quota; as references they are not.
func TestNoReferencesThatTheDefaultsCannotExpand(t *testing.T) {
	if !testenv.Long() {
		t.Skip("takes seconds; set GCFGEN_LONG=true")
	}
	type leaf struct{ V int }
	type row struct{ A, B, C, D leaf }
	rows := make([]row, 320_000)
	for i := range rows {
		v := leaf{i % 2}
		rows[i] = row{v, v, v, v}
	}
	for n, want := range map[int]bool{len(rows) / 20: true, len(rows): false} {
		if payload, err := gcf.Marshal(rows[:n], gcf.References()); err != nil || hasReferences(string(payload)) != want {
			t.Errorf("%d rows: %v\n%.300s", n, err, payload)
		}
	}
}

func TestRowsTakeNoAllocationsOfTheirOwn(t *testing.T) {
	type owner struct{ Login, URL string }
	type row struct {
		URL, Note string
		Owner     owner
	}
	rows := make([]row, 1000)
	for i := range rows {
		login := fmt.Sprint("user", i%3)
		rows[i] = row{fmt.Sprint("https://example.com/acme/issues/", i), fmt.Sprintf("a long note, with a \"quote\": %d", i), owner{login, "https://example.com/users/" + login}}
	}
	var payload []byte
	allocations := testing.AllocsPerRun(20, func() { payload, _ = gcf.Marshal(rows, gcf.References()) })
	if !hasReferences(string(payload)) || allocations > float64(len(rows))/4 {
		t.Errorf("%v allocations for\n%.300s", allocations, payload)
	}
}
