package lawtest

import (
	"errors"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

const tooDeep = "limit_exceeded"

func TestDeclaredCountAllocatesNothing(t *testing.T) {
	for _, form := range []string{
		"## items [N]{sku}\na", "## items [N]\n@0 {}", "tags[N]: a", "## labels [N:]{key,a}\nk|1",
		"## items [N]{@sku,count} group=count\ncount=1 [N]\na", "## items [1]{x}\n@0 ^\n.x [N]{a}\n    1",
	} {
		for _, count := range []string{"100000000", "4294967297", "9223372036854775807", "18446744073709551617"} {
			body := strings.ReplaceAll(form, "N", count)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			err := new(Order).UnmarshalGCF(payload(body))
			runtime.ReadMemStats(&after)
			if _, ok := errors.AsType[*gcf.Error](err); !ok {
				t.Errorf("%q: got %v, want a *gcf.Error", body, err)
			}
			if size := after.TotalAlloc - before.TotalAlloc; size > 1<<20 {
				t.Errorf("%q allocated %d bytes", body, size)
			}
		}
	}
}

func TestCyclesAreErrors(t *testing.T) {
	pointer := new(Tree)
	pointer.Next = pointer
	// Two edges back: an encoder that carries on after the error takes exponential time.
	slice := &Tree{Children: make([]Tree, 2)}
	slice.Children[0], slice.Children[1] = *slice, *slice
	index := &Tree{Index: map[string]Tree{}}
	index.Index["a"], index.Index["b"] = *index, *index

	for name, tree := range map[string]*Tree{"pointer": pointer, "slice": slice, "map": index} {
		t.Run(name, func(t *testing.T) {
			got, err := tree.AppendGCF([]byte("kept"))
			wantError(t, err, tooDeep)
			if string(got) != "kept" {
				t.Errorf("AppendGCF returned %d bytes, want dst as it was", len(got))
			}
		})
	}
}

func TestDepth(t *testing.T) {
	chain := func(depth int) (*Tree, string) {
		var tree *Tree
		var body strings.Builder
		for i := range depth {
			tree = &Tree{Next: tree}
			body.WriteString(strings.Repeat("  ", i) + "## next\n")
		}
		return &Tree{Next: tree}, body.String()
	}
	t.Run("100 levels pass", func(t *testing.T) {
		want, body := chain(100)
		if _, err := want.MarshalGCF(); err != nil {
			t.Error(err)
		}
		if got := new(Tree); got.UnmarshalGCF(payload(body)) != nil || !reflect.DeepEqual(got, want) {
			t.Error("the chain did not decode")
		}
	})
	t.Run("2000 levels fail", func(t *testing.T) {
		tree, body := chain(2000)
		_, err := tree.MarshalGCF()
		wantError(t, err, tooDeep)
		wantError(t, new(Tree).UnmarshalGCF(payload(body)), tooDeep)
		wantError(t, new(Order).UnmarshalGCF(payload(body)), tooDeep)
	})
	t.Run("a path column counts", func(t *testing.T) {
		body := "## children [1]{\"" + strings.Repeat("next>", 100000) + "name\"}\nx"
		wantError(t, new(Tree).UnmarshalGCF(payload(body)), tooDeep)
	})
	t.Run("JSON counts", func(t *testing.T) {
		_, err := gcf.FromJSON([]byte(strings.Repeat("[", 100000) + strings.Repeat("]", 100000)))
		wantError(t, err, tooDeep)
	})
}

func TestValuesOutsideTheFormat(t *testing.T) {
	for _, tt := range []struct {
		name  string
		value codec
		path  string
	}{
		{"above int64", &Scalars{Uint64: math.MaxInt64 + 1}, "Uint64"},
		{"infinity", &ScalarRows{{}, {Float32: float32(math.Inf(-1))}}, "[1].Float32"},
		{"NaN", &Ledger{"k": {Items: []Item{{}, {Price: math.NaN()}}}}, "k.items[1].price"},
		{"five-digit year", &Scalars{Time: time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)}, "Time"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			_, err := tt.value.MarshalGCF()
			if got, ok := errors.AsType[*gcf.Error](err); !ok || got.Path != tt.path {
				t.Errorf("got %v, want a *gcf.Error at %s", err, tt.path)
			}
		})
	}
}

func TestLargeFloatKeepsItsExponent(t *testing.T) {
	want := Order{Items: []Item{{Price: 1 << 53}, {Price: 1e20}}}
	data, err := want.MarshalGCF()
	if err != nil || !strings.Contains(string(data), "\n9.007199254740992e+15\n1e+20\n") {
		t.Fatalf("got %s, %v", data, err)
	}
	var got Order
	if err := got.UnmarshalGCF(data); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAppendAllocatesNothing(t *testing.T) {
	if testenv.Race() {
		t.Skip("the race detector makes pools drop their contents")
	}
	order := Order{ID: 1, Note: "a|b", Customer: &Customer{Name: "ann"}, Items: []Item{{"a", 1, 0.5}, {"b", 2, 0}}, Tags: []string{"x"}}
	for name, value := range map[string]codec{
		"scalars":       &ScalarRows{{Bytes: []byte("abc"), Time: time.Unix(1e9, 5).UTC(), Float64: 1e-9}, {String: "\xff\n"}},
		"sections":      &order,
		"attachments":   &Orders{order, {ID: 2}, order},
		"keyed struct":  &Pair{},
		"inline schema": &Points{{}, {From: &Point{}}},
		"recursion":     &Tree{Children: []Tree{{Next: &Tree{}}, {Children: []Tree{{}}}}},
		"integer keys":  &keysSheet{One: Keys{Signed: map[int]string{-1: "a", 2: "b"}, Unsigned: map[uint64]Item{3: {}}}},
		"string option": &quotedSheet{One: Quoted{Int: 7, Float: 0.5, String: "a", Number: "1"}},
		"maps":          &Ledger{"a": order, "b": {Labels: map[string]string{"k": "v", "l": "w"}}},
		"graph":         &OddGraph{Tokens: 300, oddBody: &oddBody{Nodes: oddSymbols{{oddName: oddName{"a", "fn"}, oddRank: &oddRank{1, "lsp"}}}}},
	} {
		t.Run(name, func(t *testing.T) {
			dst := make([]byte, 0, 4096)
			allocs := testing.AllocsPerRun(100, func() {
				if _, err := value.AppendGCF(dst); err != nil {
					t.Fatal(err)
				}
			})
			if allocs != 0 {
				t.Errorf("%v allocations", allocs)
			}
		})
	}
}
