package codec_test

import (
	"bytes"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/compare/codec"
	"github.com/gcfgen/gcfgen/internal/compare/workload"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func encodeAll(t *testing.T, c codec.Codec, payloads []any) [][]byte {
	t.Helper()
	documents, err := c.EncodeAll(payloads)
	if err != nil {
		t.Fatalf("%s: %v", c.Name, err)
	}
	return documents
}

// unordered sorts a copy of a graph, whose order GCF does not keep.
func unordered(payload any) any {
	g, ok := payload.(*workload.CallGraph)
	if !ok {
		return payload
	}
	return workload.CallGraph{
		Tool:    g.Tool,
		Symbols: slices.SortedFunc(slices.Values(g.Symbols), func(a, b workload.Node) int { return strings.Compare(a.Name, b.Name) }),
		Edges:   slices.SortedFunc(slices.Values(g.Edges), func(a, b workload.Call) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }),
	}
}

func TestRoundTrip(t *testing.T) {
	for _, w := range workload.All() {
		payloads := w.Payloads()
		for _, c := range codec.All() {
			t.Run(w.Name+"/"+c.Name, func(t *testing.T) {
				for i, data := range encodeAll(t, c, payloads) {
					got := w.New()
					if err := c.Decode(data, got); err != nil {
						t.Fatalf("payload %d: %v", i, err)
					}
					clear(data) // A codec that aliased its input would have an unfair lead.
					if !reflect.DeepEqual(unordered(got), unordered(payloads[i])) {
						t.Fatalf("payload %d decoded to a different value", i)
					}
				}
			})
		}
	}
}

// Equal bytes show that the peers keep field order and sort map keys, and that
// gcfgen sends the same document.
func TestCodecsWriteTheSameDocument(t *testing.T) {
	for _, w := range workload.All() {
		t.Run(w.Name, func(t *testing.T) {
			first := w.Payloads()[:1]
			want := bytes.TrimSpace(encodeAll(t, codec.Stdlib, first)[0])
			for _, c := range []codec.Codec{codec.Sonic, codec.Goccy} {
				if got := encodeAll(t, c, first)[0]; !bytes.Equal(bytes.TrimSpace(got), want) {
					t.Errorf("%s differs from encoding/json", c.Name)
				}
			}
			if _, isGraph := first[0].(*workload.CallGraph); isGraph {
				return
			}
			bridged, err := gcf.FromJSON(want)
			if err != nil {
				t.Fatal(err)
			}
			if !bytes.Equal(encodeAll(t, codec.GCF, first)[0], bridged) {
				t.Error("AppendGCF differs from FromJSON")
			}
		})
	}
}

func TestSonicIsNative(t *testing.T) {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		t.Skip("sonic has no native code for", runtime.GOARCH)
	}
	if !codec.SonicIsNative {
		t.Errorf("sonic falls back to encoding/json under %s; upgrade it", runtime.Version())
	}
}
