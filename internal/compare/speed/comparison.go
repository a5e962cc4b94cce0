// Package speed times gcfgen beside its peers.
//
// A Comparison says what is timed. Run measures one in short interleaved
// rounds, so that a busy machine slows every contender alike; the package's
// benchmarks run the same operations one at a time, for profiling:
//
//	go test ./speed -run=NONE -bench=BenchmarkEncode/flat/gcf -cpuprofile=cpu.prof
package speed

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/gcfgen/gcfgen/internal/compare/codec"
	"github.com/gcfgen/gcfgen/internal/compare/workload"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// A Comparison sets one contender, the first, against the others.
type Comparison struct {
	Name  string
	Title string

	baselines  []string // the headline ratio is against the fastest of these
	contenders []contender
}

// Comparisons returns every comparison.
func Comparisons() []Comparison {
	fastest, peers := rivals()
	stdlib := []string{codec.Stdlib.Name}
	untyped := converting("stdlib-any", codec.Stdlib, func(data []byte) error {
		var v any
		return json.Unmarshal(data, &v)
	})
	return []Comparison{
		{"encode", "AppendGCF against " + peers, fastest, everyCodec(encoding)},
		{"decode", "UnmarshalGCF against " + peers, fastest, everyCodec(decoding)},
		{"dense-encode", "AppendGCF with -dense against " + peers, fastest, []contender{encodingDense(), encoding(codec.Sonic), encoding(codec.Goccy)}},
		{"dense-decode", "UnmarshalGCF of the dense profile against that of Compact", []string{codec.GCF.Name}, []contender{decoding(dense), decoding(codec.GCF)}},
		{"dense-fromjson", "FromJSON with Dense against json.Unmarshal into any", []string{untyped.name},
			[]contender{bridging(codec.Stdlib, func(data []byte, _ ...gcf.Option) ([]byte, error) { return gcf.FromJSON(data, gcf.Dense()) }), untyped}},
		{"compact", "gcf.Marshal with Compact against the canonical layout", []string{"canonical"},
			[]contender{laidOut("compact", gcf.Compact()), laidOut("canonical", gcf.Canonical())}},
		{"references", "gcf.Marshal with References against json.Marshal", stdlib,
			[]contender{laidOut("references", gcf.References()), allocating(codec.Stdlib.Name, json.Marshal)}},
		{"budget-2k", "gcf.Marshal with a Budget of 2,000 estimated tokens against none", []string{"whole"},
			[]contender{laidOut("budget", gcf.Budget(2000, nil)), laidOut("whole")}},
		{"budget-25k", "gcf.Marshal with a Budget of 25,000 estimated tokens against none", []string{"whole"},
			[]contender{laidOut("budget", gcf.Budget(25_000, nil)), laidOut("whole")}},
		{"fromjson", "FromJSON against json.Unmarshal into any", []string{untyped.name},
			[]contender{bridging(codec.Stdlib, gcf.FromJSON), untyped}},
		{"tojson", "ToJSON against json.Unmarshal into any", []string{untyped.name},
			[]contender{bridging(codec.GCF, gcf.ToJSON), untyped}},
		{"walk-encode", "gcf.Marshal without generated code against json.Marshal", stdlib, reflecting(marshaling, plainStruct)},
		{"walk-decode", "gcf.Unmarshal without generated code against json.Unmarshal", stdlib, reflecting(unmarshaling, plainStruct)},
		{"map-encode", "gcf.Marshal of map[string]any against json.Marshal", stdlib, reflecting(marshaling, untypedMap)},
		{"map-decode", "gcf.Unmarshal into map[string]any against json.Unmarshal", stdlib, reflecting(unmarshaling, untypedMap)},
		{"parallel-encode", "AppendGCF on two goroutines against one", []string{codec.GCF.Name}, scaling(encoding)},
		{"parallel-decode", "UnmarshalGCF on two goroutines against one", []string{codec.GCF.Name}, scaling(decoding)},
	}
}

// rivals names the codecs that generated code is held against. Built with the
// tag purego it has no assembly, so it meets the fastest codec that has none.
func rivals() (names []string, phrase string) {
	if portable {
		return []string{codec.Goccy.Name}, "goccy (both without assembly)"
	}
	return []string{codec.Sonic.Name, codec.Goccy.Name}, "the faster of sonic and goccy"
}

// An operation handles the payload with the given index. It serves one goroutine.
type operation func(payload int) error

// A contender is a column of a comparison.
type contender struct {
	name       string
	goroutines int
	// input encodes the documents that the operation is given.
	input codec.Codec
	start func(w workload.Workload, payloads []any, documents [][]byte) operation
}

func everyCodec(role func(codec.Codec) contender) []contender {
	var contenders []contender
	for _, c := range codec.All() {
		contenders = append(contenders, role(c))
	}
	return contenders
}

// scaling includes sonic to show what the machine and the collector allow a second goroutine.
func scaling(role func(codec.Codec) contender) []contender {
	var contenders []contender
	for _, c := range []codec.Codec{codec.GCF, codec.Sonic} {
		one, two := role(c), role(c)
		two.name, two.goroutines = c.Name+"-x2", 2
		contenders = append(contenders, two, one)
	}
	return contenders
}

func encoding(c codec.Codec) contender {
	return contender{c.Name, 1, c, func(_ workload.Workload, payloads []any, documents [][]byte) operation {
		// Some encoders ask for more room than they fill.
		largest := slices.MaxFunc(documents, func(a, b []byte) int { return len(a) - len(b) })
		buf, encode := make([]byte, 0, 2*len(largest)), c.NewEncoder()
		return func(i int) error {
			_, err := encode(buf, payloads[i])
			return err
		}
	}}
}

// decoding fills a new value each time, so that allocation is part of the cost.
func decoding(c codec.Codec) contender {
	return contender{c.Name, 1, c, func(w workload.Workload, _ []any, documents [][]byte) operation {
		return func(i int) error { return c.Decode(documents[i], w.New()) }
	}}
}

func converting(name string, input codec.Codec, convert func([]byte) error) contender {
	return contender{name, 1, input, func(_ workload.Workload, _ []any, documents [][]byte) operation {
		return func(i int) error { return convert(documents[i]) }
	}}
}

func bridging(input codec.Codec, bridge func([]byte, ...gcf.Option) ([]byte, error)) contender {
	return converting(codec.GCF.Name, input, func(data []byte) error {
		_, err := bridge(data)
		return err
	})
}

// prepare does all the work that is not to be timed.
func (c contender) prepare(w workload.Workload, payloads []any) (*runner, error) {
	documents, err := c.input.EncodeAll(payloads)
	if err != nil {
		return nil, fmt.Errorf("encoding with %s: %w", c.input.Name, err)
	}
	r := &runner{payloads: len(payloads)}
	for range c.goroutines {
		r.operations = append(r.operations, c.start(w, payloads, documents))
	}
	// The first pass fills pools and lets sonic and goccy compile their codecs.
	_, err = r.run(r.payloads)
	return r, err
}
