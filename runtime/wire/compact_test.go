package wire_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/wire"
)

//go:generate go tool gcfgen -compact
type (
	// sparse has rows without a member in common, which the canonical layout still makes a table of.
	sparse struct {
		Rows []cells `json:"rows"`
	}

	// walked has a tag that Go 1.27 reads differently, so there its methods use the walker.
	walked struct {
		Rows []cells `json:"rows"`
		Euro int     `json:"€"`
	}
)

type cells struct {
	A, B, C, D, E, F, G, H, I, J, K, L int `json:",omitempty"`
}

var rows = []cells{{A: 1}, {B: 1}, {C: 1}, {D: 1}, {E: 1}, {F: 1}, {G: 1}, {H: 1}, {I: 1}, {J: 1}, {K: 1}, {L: 1}}

type appender interface {
	AppendGCF(dst []byte) ([]byte, error)
	MarshalGCF() ([]byte, error)
}

var compactValues = map[string]appender{"sparse": &sparse{Rows: rows}, "walked": &walked{Rows: rows}}

func marshal(t *testing.T, v any, opts ...gcf.Option) []byte {
	t.Helper()
	data, err := gcf.Marshal(v, opts...)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTheMethodsAreCompact(t *testing.T) {
	if wire.NeedsReflection(new(walked)) != wire.JSONv2 {
		t.Error("walked does not reach the walker under the newer encoding/json")
	}
	for name, v := range compactValues {
		got, err := v.MarshalGCF()
		if want := marshal(t, v, gcf.Compact()); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: got %v and\n%s\nwant\n%s", name, err, got, want)
		}
		if bytes.Equal(got, marshal(t, v, gcf.Canonical())) {
			t.Errorf("%s: the canonical layout also writes\n%s", name, got)
		}
	}
}

func TestCompactMethodsDoNotAllocate(t *testing.T) {
	for name, v := range compactValues {
		buffer := make([]byte, 0, 4096)
		// The race detector makes a pool drop some of what it is given, so the best run counts.
		least := 1.0
		for range 50 {
			least = min(least, testing.AllocsPerRun(1, func() {
				if _, err := v.AppendGCF(buffer); err != nil {
					t.Fatal(err)
				}
			}))
		}
		if least > 0 {
			t.Errorf("%s: AppendGCF allocates", name)
		}
	}
}

//go:generate go tool gcfgen
type links []struct {
	Page   string `json:"page" gcf:",key"`
	Mirror string `json:"mirror"`
}

func TestReferencesLeaveTheKeyOfGeneratedRows(t *testing.T) {
	const site = "https://example.com/projects/gcfgen/documentation/pages/"
	v := make(links, 20)
	for i := range v {
		v[i].Page = site + string(rune('a'+i))
		v[i].Mirror = v[i].Page + "/mirror"
	}
	got := string(marshal(t, &v, gcf.References()))
	for _, row := range v {
		if !strings.Contains(got, row.Page+"|") || strings.Contains(got, row.Mirror) {
			t.Fatalf("want the key %s in full, and its mirror as a reference:\n%s", row.Page, got)
		}
	}
}
