package codec_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/gcfgen/gcfgen/internal/compare/codec"
	"github.com/gcfgen/gcfgen/internal/compare/workload"
	"github.com/gcfgen/gcfgen/internal/compare/workload/recorded"
	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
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

// difference compares the raw JSON of Kubernetes's managed fields by value,
// because the rows of a GCF table share one order of keys.
func difference(want, got any) string {
	if reflect.DeepEqual(unordered(want), unordered(got)) {
		return "" // cmp is too slow to run on every payload
	}
	byValue := cmp.Transformer("JSON", func(f metav1.FieldsV1) any {
		var v any
		if err := json.Unmarshal(f.GetRawBytes(), &v); err != nil {
			return err
		}
		return v
	})
	return cmp.Diff(want, got, byValue)
}

// everyWorkload runs a subtest for each workload. Only the real ones need ../shared.
func everyWorkload(t *testing.T, test func(*testing.T, workload.Workload)) {
	each := func(t *testing.T, loads []workload.Workload) {
		for _, w := range loads {
			t.Run(w.Name, func(t *testing.T) { test(t, w) })
		}
	}
	each(t, workload.All())
	t.Run("real", func(t *testing.T) {
		loads, err := recorded.Load(testenv.Shared(t, "responses"))
		if err != nil {
			t.Fatal(err)
		}
		each(t, loads)
	})
}

func TestRoundTrip(t *testing.T) {
	everyWorkload(t, func(t *testing.T, w workload.Workload) {
		payloads := w.Payloads()
		for _, c := range codec.All() {
			if !c.Covers(w) {
				continue
			}
			t.Run(c.Name, func(t *testing.T) {
				for i, data := range encodeAll(t, c, payloads) {
					got := w.New()
					if err := c.Decode(data, got); err != nil {
						t.Fatalf("payload %d: %v", i, err)
					}
					clear(data) // A codec that aliased its input would have an unfair lead.
					if diff := difference(payloads[i], got); diff != "" {
						t.Fatalf("payload %d decoded to a different value:\n%s", i, diff)
					}
				}
			})
		}
	})
}

// Equal bytes show that the peers keep field order and sort map keys, and that
// gcfgen sends the same document.
func TestCodecsWriteTheSameDocument(t *testing.T) {
	everyWorkload(t, func(t *testing.T, w workload.Workload) {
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
		value, err := gcf.ToJSON(encodeAll(t, codec.GCF, first)[0])
		if err != nil {
			t.Fatal(err)
		}
		if jsontest.Equal(value, want) != nil {
			t.Error("AppendGCF carries another value than encoding/json")
		}
	})
}

func TestSonicIsNative(t *testing.T) {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		t.Skip("sonic has no native code for", runtime.GOARCH)
	}
	if !codec.SonicIsNative {
		t.Errorf("sonic falls back to encoding/json under %s; upgrade it", runtime.Version())
	}
}
