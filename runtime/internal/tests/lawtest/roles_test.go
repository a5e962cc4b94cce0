package lawtest

import (
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

func wantGraphError(t *testing.T, err error, want string) {
	t.Helper()
	if e, ok := errors.AsType[*gcf.Error](err); !ok || !strings.Contains(e.Error(), want) {
		t.Errorf("got %v, want a *gcf.Error with %q", err, want)
	}
}

func TestGraphValuesThatCannotBeWritten(t *testing.T) {
	sound := &oddSymbol{oddName: oddName{"a", "fn"}, oddRank: &oddRank{1, "lsp"}}
	for want, v := range map[string]*OddGraph{
		"symbols[1]: the item is nil":              {oddBody: &oddBody{Nodes: oddSymbols{sound, nil}}},
		"edges[0]: the item is nil":                {Links: []oddEdgePointer{nil}},
		`the provenance "" is empty`:               {oddBody: &oddBody{Nodes: oddSymbols{{oddName: sound.oddName}}}},
		"18446744073709551615 does not fit in int": {Tokens: math.MaxUint64},
	} {
		for _, v := range []any{v, (*walkedOdd)(v)} {
			_, err := gcf.Marshal(v)
			wantGraphError(t, err, want)
		}
	}
}

func TestGraphNumbersThatDoNotFit(t *testing.T) {
	for want, payload := range map[string]string{
		"40000 does not fit in int16":   "GCF profile=graph budget=40000 symbols=0\n",
		"200 does not fit in int8":      "GCF profile=graph symbols=1\n## distance_200\n@0 fn a 0.50 lsp\n",
		"1e+39 does not fit in float32": "GCF profile=graph symbols=1\n## targets\n@0 fn a 1" + strings.Repeat("0", 39) + ".00 lsp\n",
	} {
		wantGraphError(t, new(OddGraph).UnmarshalGCF([]byte(payload)), want)
		wantGraphError(t, gcf.Unmarshal([]byte(payload), new(walkedOdd)), want)
	}
}

func TestFloat32ScoreRoundsAsItsFloat64Value(t *testing.T) {
	// The float64 nearest to 0.155 lies below the half, and the float32 above it.
	v := &Callers{Funcs: []Function{{Name: "a", Kind: "fn", Rank: 0.155, Origin: "lsp"}}}
	for _, v := range []any{v, (*walkedCallers)(v)} {
		if got, err := gcf.Marshal(v); err != nil || !strings.Contains(string(got), " a 0.16 ") {
			t.Errorf("%T: %v\n%s", v, err, got)
		}
	}
}

func TestDecodingAGraphReusesAndZeroesItems(t *testing.T) {
	for _, view := range []func(*Callers) any{func(v *Callers) any { return v }, func(v *Callers) any { return (*walkedCallers)(v) }} {
		old := []Function{{File: "stale"}, {}}
		v := &Callers{Tool: "stale", Funcs: old, Calls: []Call{{}}}
		err := gcf.Unmarshal([]byte("GCF profile=graph symbols=1\n## targets\n@0 fn a 0.50 lsp\n"), view(v))
		want := &Callers{Funcs: []Function{{Name: "a", Kind: "function", Rank: 0.5, Origin: "lsp"}}, Calls: []Call{}}
		if err != nil || !reflect.DeepEqual(v, want) || &v.Funcs[0] != &old[0] {
			t.Errorf("%T: %v: %+v", view(v), err, v)
		}
	}
}

func TestGraphIsGenericUnlessItIsTheRoot(t *testing.T) {
	type walkedAtlas struct{ Callers walkedCallers }
	v := Callers{Tool: "t", Funcs: []Function{{Name: "a b", Rank: 0.125}}}
	const want = "GCF profile=generic\n## Callers\n  tool=t\n  ## funcs [1]{name,kind,rank,origin}\n  a b|\"\"|0.125|\"\"\n  calls=-\n"
	for _, atlas := range []any{&Atlas{v}, &walkedAtlas{walkedCallers(v)}} {
		if got, err := gcf.Marshal(atlas); err != nil || string(got) != want {
			t.Errorf("%T: %v\n%s", atlas, err, got)
		}
	}
	null, err := (*Callers)(nil).MarshalGCF()
	if err != nil || string(null) != "GCF profile=generic\n=-\n" {
		t.Errorf("nil: %v\n%s", err, null)
	}
	var back Callers
	if err := back.UnmarshalGCF([]byte("GCF profile=generic\ntool=t\n")); err != nil || back.Tool != "t" {
		t.Errorf("a generic payload: %v: %+v", err, back)
	}
}

func TestRowWithAKeyKeepsEmptyFieldsOnRequest(t *testing.T) {
	type walkedRow KeyedRow
	for _, c := range []struct {
		keep bool
		row  KeyedRow
		want string
	}{
		{false, KeyedRow{keyedExtra: &keyedExtra{}}, `{"id":0}`},
		{true, KeyedRow{}, `{"id":0,"note":"","tags":null,"seen":null,"none":[],"inner":{}}`},
		{true, KeyedRow{keyedExtra: &keyedExtra{}}, `{"id":0,"note":"","tags":null,"seen":null,"none":[],"inner":{},"extra":0}`},
	} {
		want := payloadOf(t, c.want)
		for _, v := range []any{&c.row, (*walkedRow)(&c.row)} {
			w := record.New(config.Default)
			if c.keep {
				record.SetKeepEmpty(w)
			}
			govalue.Encode(w, v)
			if got, err := w.Finish(nil); err != nil || string(got) != string(want) {
				t.Errorf("%T: %v\n%s\nwant:\n%s", v, err, got, want)
			}
		}
	}
}
